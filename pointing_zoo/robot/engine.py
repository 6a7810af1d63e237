"""The behaviour engine: it asks for one skill a turn, checks it, runs it, and tells how it went."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from threading import Event, Thread
from time import monotonic
from typing import NamedTuple, TypeVar

from pointing_zoo.robot.search import search
from pointing_zoo.robot.skills import (
    FAILED,
    FINISHED,
    SKILLS,
    SUCCEEDED,
    Planner,
    Robot,
    Task,
    Turn,
    split_skill,
)
from pointing_zoo.robot.vocabulary import spelling

Answer = TypeVar("Answer")
GLANCE = 0.02  # seconds between looks at the stop flag


class Limits(NamedTuple):
    steps: int = 60
    tries: int = 4  # of one skill in a row; and of replies in a row that are refused
    skill_seconds: float = 120.0
    stop_seconds: float = 5.0  # for a skill to return once the robot is told to stop


@dataclass
class Outcome:
    delivered: bool = False  # the object was put down where it was wanted, whatever the planner claims
    reason: str = ""  # why the run ended
    turns: list[Turn] = field(default_factory=list)


class _Halt(Exception):
    pass


def run(
    task: Task,
    robot: Robot,
    planner: Planner = search,
    limits: Limits = Limits(),  # noqa: B008 (it is a tuple)
    stop: Event | None = None,
    on_turn: Callable[[Turn], object] = lambda turn: None,
) -> Outcome:
    """Setting `stop` ends the run. So does an exception of the robot's or planner's, which is passed on."""
    engine = _Engine(task, robot, limits, stop or Event())
    try:
        for _ in range(limits.steps):
            on_turn(engine.turn(planner))
        raise _Halt(f"{limits.steps} steps were not enough")
    except _Halt as halt:
        engine.outcome.reason = str(halt)
    return engine.outcome


class _Engine:
    def __init__(self, task: Task, robot: Robot, limits: Limits, stop: Event) -> None:
        self.outcome, self._task, self._robot, self._limits, self._stop = Outcome(), task, robot, limits, stop
        self._names = {"place": list(task.places), "object": [task.object, *task.knowledge.objects]}
        self._here: str | None = None
        self._seen: str | None = None
        self._holding: str | None = None

    def turn(self, planner: Planner) -> Turn:
        turns = self.outcome.turns
        recent = turns[-self._limits.tries :]
        if len(recent) == self._limits.tries and all(
            each.outcome not in (SUCCEEDED, FAILED) for each in recent
        ):
            raise _Halt(f"{len(recent)} replies in a row were refused")
        asked = self._started(lambda: planner(self._task, tuple(turns)))
        self._await(asked, float("inf"))
        reply = asked.result().strip().strip("`.").strip()
        if spelling(reply) == FINISHED:
            raise _Halt(FINISHED if self.outcome.delivered else "the planner gave up")
        try:
            skill, name = self._checked(reply)
        except ValueError as error:
            turns.append(Turn(reply[:200], f"refused: {error}"))
        else:
            turns.append(Turn(f"{skill}({name})", SUCCEEDED if self._perform(skill, name) else FAILED))
        return turns[-1]

    def _checked(self, reply: str) -> tuple[str, str]:
        skill, argument = split_skill(reply) or ("", "")
        if skill not in SKILLS:
            raise ValueError(
                f"give one of {', '.join(f'{name}({kind})' for name, kind in SKILLS.items())}, {FINISHED}"
            )
        name = next(
            (each for each in self._names[SKILLS[skill]] if spelling(each) == spelling(argument)), None
        )
        if name is None:
            raise ValueError(f"there is no such {SKILLS[skill]}")
        if skill == "pick" and (self._holding or self._seen != name or name != self._task.object):
            raise ValueError(
                "only the object asked for is picked, once it is detected and with an empty hand"
            )
        if skill == "place" and (not self._holding or self._here != name):
            raise ValueError("to place, the robot must hold something and be at that place")
        performed = [each for each in self.outcome.turns if each.outcome in (SUCCEEDED, FAILED)]
        if performed[-self._limits.tries :] == [Turn(f"{skill}({name})", FAILED)] * self._limits.tries:
            raise ValueError("that has failed too often")
        return skill, name

    def _perform(self, skill: str, name: str) -> bool:
        argument = self._task.places[name] if SKILLS[skill] == "place" else name
        running = self._started(lambda: getattr(self._robot, skill)(argument))
        try:
            self._await(running, self._limits.skill_seconds)
        finally:
            if not running.done() or running.exception():
                self._robot.stop()
                wait([running], self._limits.stop_seconds)
        if not running.done():  # no skill may start while another still moves the robot
            raise _Halt(f"{skill} ran out of time and did not stop")
        succeeded = bool(running.result())
        if skill == "navigation":
            self._here, self._seen = name if succeeded else None, None
        elif skill == "object_detection":
            self._seen = name if succeeded else None
        elif succeeded:
            self.outcome.delivered = skill == "place" and name == self._task.destination.name
            self._holding, self._seen = name if skill == "pick" else None, None
        return succeeded

    def _started(self, work: Callable[[], Answer]) -> Future[Answer]:
        """On a daemon thread, because a pool's would keep Python from exiting while a skill hangs."""
        if self._stop.is_set():
            raise _Halt("stopped")
        future = Future[Answer]()

        def settle() -> None:
            try:
                future.set_result(work())
            except BaseException as error:  # raised again in the caller's thread
                future.set_exception(error)

        Thread(target=settle, daemon=True).start()
        return future

    def _await(self, future: Future, seconds: float) -> None:
        deadline = monotonic() + seconds
        while wait([future], GLANCE).not_done and monotonic() < deadline:
            if self._stop.is_set():
                raise _Halt("stopped")
