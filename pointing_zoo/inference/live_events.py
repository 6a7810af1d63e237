"""Turning one track's scores into start and end events as they come."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

import numpy as np

from pointing_zoo.clock import RATE, SLACK
from pointing_zoo.features.landmarks import Landmarks
from pointing_zoo.inference.events import pointing_runs
from pointing_zoo.inference.ray import Ray
from pointing_zoo.inference.result import event_of
from pointing_zoo.inference.tracks import Track
from pointing_zoo.models.config import ModelConfig

LONGEST = 60 * RATE  # steps; a longer point is told in parts, so that memory is bounded


@dataclass(frozen=True)
class LiveEvent:
    """Times are on the frames' own clock. A start tells of the peak so far."""

    type: Literal["start", "end"]
    start: float
    end: float | None
    peak: float
    reported: float  # the time of the newest frame when this became known
    confidence: float
    track: int
    arm: str
    ray: Ray
    frame: np.ndarray = field(repr=False, compare=False)  # RGB, at the peak
    landmarks: Landmarks[np.ndarray] = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        plain = {name: value for name, value in vars(self).items() if isinstance(value, str | int | float)}
        return plain | {"ray": asdict(self.ray)}


class Candidate:
    """A track's steps since its score passed the threshold, until it is clear what they were."""

    def __init__(self, track: Track, config: ModelConfig, origin: float) -> None:
        self.announced = self.over = False
        self._track, self._config, self._origin = track, config, origin
        self._arms: np.ndarray = np.zeros((2, 0), np.float32)
        self._pictures: dict[int, np.ndarray] = {}

    def add(self, arms: np.ndarray, landmarks: np.ndarray, image: np.ndarray) -> None:
        self._track.add(self._track.steps.stop, landmarks)
        self._arms = np.column_stack([self._arms, arms])
        run, steps = self._run(), self._arms.shape[1]
        # A peak may lie in a dip that is bridged later, so the best picture beyond the run is kept too.
        peaks = {*self._arms.argmax(1).tolist(), *self._arms[:, run].argmax(1).tolist()}
        self._pictures = {row: self._pictures.get(row, image) for row in peaks}
        self.over = (steps - run.stop) / RATE > self._config.max_gap + SLACK or steps >= LONGEST

    def start(self, following: float, now: float) -> list[LiveEvent]:
        """`following` is a first guess at the next step's score: waiting for it would cost a step."""
        if self.announced or not pointing_runs(np.append(self._arms.max(0), following), self._config):
            return []
        self.announced = True
        return [self._event("start", now)]

    def end(self, now: float) -> list[LiveEvent]:
        return [self._event("end", now)] if self.announced else []

    def _run(self) -> range:
        return pointing_runs(self._arms.max(0), replace(self._config, min_duration=0))[0]

    def _event(self, kind: Literal["start", "end"], now: float) -> LiveEvent:
        track, run = self._track, self._run()
        event = event_of(track, track.steps[: len(run)], self._arms[:, run])
        start, end, peak = (round(self._origin + time, 6) for time in (event.start, event.end, event.peak))
        row = event.peak_step - track.first
        times = start, end if kind == "end" else None, peak, round(now, 6)
        about = event.confidence, event.track, event.arm, event.ray
        return LiveEvent(kind, *times, *about, self._pictures[row], Landmarks(track.landmarks[row].copy()))
