"""What an instruction asks for, in Japanese or English."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pointing_zoo.errors import PointingZooError
from pointing_zoo.labels.text import plain
from pointing_zoo.robot.english import english_clauses
from pointing_zoo.robot.japanese import japanese_clauses
from pointing_zoo.robot.mentions import Clause, Series
from pointing_zoo.robot.vocabulary import spelling

LONGEST = 10_000  # characters
_BARE = re.compile(r"([こそあ](れ|っち)(だよ|です|ね)?|(this|that|these|those)( ones?)?(,? please)?)[.!。]*")


@dataclass(frozen=True)
class Instruction:
    demonstrative: Series | None = None
    category: str | None = None  # an English label; or the word as said, if the vocabulary lacks it
    source: str | None = None  # the room or furniture where it is said to be
    destination: str | None = None


def parse(text: str, known: Sequence[str] = ()) -> Instruction:
    """`known` are further names of objects, such as a map's. Small talk gives an empty instruction."""
    if len(text) > LONGEST:
        raise PointingZooError(f"the instruction is over {LONGEST} characters long")
    own, clauses = {spelling(name): name for name in known}, list[Clause]()
    for sentence in re.split(r"[.!?;。\n]+", plain(text.replace("\n", "."))):
        clauses += (japanese_clauses if re.search(r"[ぁ-ヿ一-鿿]", sentence) else english_clauses)(
            sentence, own
        )
    # The last request that names anything counts; without one, the last clause that names an object.
    requests = [mentions for request, mentions in clauses if request and mentions]
    named = [mentions for _, mentions in clauses if any(each.role == "category" for each in mentions)]
    pointed = [
        mentions for mentions in requests if {"category", "demonstrative"} & {m.role for m in mentions}
    ]
    bare = [mentions for _, mentions in clauses if mentions and _BARE.fullmatch(plain(text))]
    found: dict[str, Any] = dict(reversed((pointed or named or bare or [[]])[-1]))
    later = (each for mentions in requests for each in mentions if each.role == "destination")
    found = dict(later) | found
    return Instruction(**found)
