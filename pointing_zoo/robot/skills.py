"""What a robot can do, and what a planner is asked and told."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self

from pointing_zoo.errors import PointingZooError
from pointing_zoo.robot.concepts import Knowledge, Place
from pointing_zoo.robot.instructions import parse
from pointing_zoo.robot.vocabulary import same_thing, spelling

SKILLS = {"navigation": "place", "object_detection": "object", "pick": "object", "place": "place"}
FINISHED, SUCCEEDED, FAILED = "finished", "succeeded", "failed"
USER, REFERENT = "user", "referent"


class Robot(Protocol):
    """Each skill blocks, and says whether it succeeded. `stop` comes from another thread, and ends it."""

    def navigation(self, place: Place) -> bool: ...
    def object_detection(self, name: str) -> bool: ...
    def pick(self, name: str) -> bool: ...
    def place(self, place: Place) -> bool: ...
    def stop(self) -> None: ...


class Turn(NamedTuple):
    reply: str  # the planner's; for one that was run, as `skill(argument)`
    outcome: str  # succeeded, failed, or why it was refused


@dataclass(frozen=True)
class Task:
    instruction: str
    knowledge: Knowledge
    object: str
    first: list[Place]  # where it was pointed at or said to be, to be tried before any other place
    destination: Place

    @classmethod
    def of(
        cls,
        instruction: str,
        knowledge: Knowledge,
        *,
        category: str | None = None,
        referent: Sequence[float] | None = None,
        user: Sequence[float] | None = None,
    ) -> Self:
        """`category` and `referent`, a position, are a resolved object's. `user` is a position too."""
        said = parse(instruction, list(knowledge.objects))
        if not (name := said.category or category):
            raise PointingZooError("the instruction names no object, and none was pointed at")
        known = [each for each in knowledge.objects if spelling(each) == spelling(name)]
        known += [each for each in knowledge.objects if same_thing(each, name)]
        if not known and referent is None:
            raise PointingZooError(f"the robot knows no {name!r}, only: {', '.join(knowledge.objects)}")
        first = [] if referent is None else [Place(REFERENT, (), tuple(map(float, referent)))]
        destinations = _called(said.destination, knowledge)
        if said.destination and not destinations:
            raise PointingZooError(f"the robot knows no place called {said.destination!r}")
        waiting = Place(USER, (), None if user is None else tuple(map(float, user)))
        first += _called(said.source, knowledge)
        return cls(instruction, knowledge, (*known, name)[0], first, (*destinations, waiting)[0])

    @property
    def places(self) -> dict[str, Place]:
        return {place.name: place for place in (*self.first, *self.knowledge.places, self.destination)}


class Planner(Protocol):
    def __call__(self, task: Task, turns: Sequence[Turn]) -> str:
        """One skill, as `pick(cup)`, or `finished`."""


def split_skill(reply: str) -> tuple[str, str] | None:
    match = re.fullmatch(r"(\w+) ?\((.*)\)", reply)
    return (match[1], match[2].strip(" '\"")) if match else None


def _called(word: str | None, knowledge: Knowledge) -> list[Place]:
    """The place that has the word highest among its own."""
    ranks = [
        (rank, place)
        for place in knowledge.places
        for rank, each in enumerate((place.name, *place.words))
        if word and same_thing(each, word)
    ]
    return [min(ranks, key=lambda each: each[0])[1]] if ranks else []
