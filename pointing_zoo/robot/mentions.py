"""What the parsers of both languages find in a clause."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pointing_zoo.robot.vocabulary import kinds, label_of, spelling

Series = Literal["ko", "so", "a", "that"]  # near the speaker, near the robot, far; and either of the last two


class Mention(NamedTuple):
    role: str  # a field of Instruction
    value: str


class Clause(NamedTuple):
    is_request: bool
    mentions: list[Mention]  # the first of each role counts


def known_name(words: Sequence[str], joint: str, own: dict[str, str]) -> tuple[str, int] | None:
    """The longest known name that `words` begin with, and how many of them it takes."""
    for count in range(min(len(words), 4), 0, -1):
        phrase = joint.join(words[:count])
        if label := own.get(spelling(phrase)) or label_of(phrase):
            return label, count
    return None


def is_place(label: str) -> bool:
    return label in kinds()["rooms"] or label in kinds()["furniture"]
