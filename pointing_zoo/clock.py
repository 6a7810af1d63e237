"""The step clock that pictures, sound and labels share."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Generic, TypeVar

RATE = 5  # steps a second
SAMPLE_RATE = 16_000
STEP_SAMPLES = SAMPLE_RATE // RATE
# Containers round timestamps to a millisecond, so a time this close to a step is on it.
SLACK = 0.002

Picture = TypeVar("Picture")


def steps_before(time: float) -> int:
    """How many steps fall before `time`; also the first step at or after it."""
    return max(math.ceil((time - SLACK) * RATE), 0)


def steps_within(start: float, end: float) -> range:
    """The steps of the half-open interval. One that falls between steps gets the nearest."""
    steps = range(steps_before(start), steps_before(end))
    nearest = round((start + end) / 2 * RATE)
    return steps or range(nearest, nearest + 1)


class FrameClock(Generic[Picture]):
    """Says which frame each step shows. A frame stays on screen until the next."""

    def __init__(self, origin: float, first: Picture) -> None:
        self.origin, self._shown, self._done = origin, first, 0

    def push(self, time: float, frame: Picture, lasts: float = 0.0) -> list[tuple[Picture, int]]:
        """The frames that are now settled, each with the number of steps that show it.

        A step at the frame's very time, or within the seconds that it `lasts`, need not wait for the next.
        """
        settled = self.until(time)
        self._shown = frame
        return settled + self.until(time + max(lasts, 2 * SLACK))

    def until(self, time: float) -> list[tuple[Picture, int]]:
        count = max(steps_before(time - self.origin) - self._done, 0)
        self._done += count
        return [(self._shown, count)] if count else []


class Backlog:
    """How far behind a live source the work has fallen, from the work's own time alone."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._time: float | None = None

    @contextmanager
    def working_on(self, time: float) -> Iterator[None]:
        """Time the work on an item that came at `time` on the source's clock."""
        self.seconds = max(self.seconds - abs(time - (time if self._time is None else self._time)), 0.0)
        self._time, started = time, monotonic()
        yield
        self.seconds += monotonic() - started
