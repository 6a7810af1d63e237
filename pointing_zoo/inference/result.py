"""What was found in one recording."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from pointing_zoo.clock import RATE, steps_within
from pointing_zoo.features.landmarks import ARMS, Landmarks
from pointing_zoo.inference.events import pointing_runs
from pointing_zoo.inference.ray import Ray, ray_at
from pointing_zoo.models.config import ModelConfig


@dataclass(frozen=True)
class Event:
    """Times are seconds from the first frame, and `end` is the first moment after the point."""

    start: float
    end: float
    peak: float
    confidence: float
    track: int
    arm: str
    ray: Ray

    @property
    def steps(self) -> range:
        return steps_within(self.start, self.end)


@dataclass(frozen=True)
class Result:
    file: str
    events: list[Event]
    threshold: float
    incomplete: str | None  # why the steps are not the whole recording
    probability: np.ndarray = field(repr=False)  # [step], that anyone is pointing
    landmarks: np.ndarray = field(repr=False)  # [step, track, LANDMARK_SIZE]
    loudness: np.ndarray = field(repr=False)  # [step], root mean square
    rate: int = RATE

    @property
    def pointing(self) -> np.ndarray:
        """Whether each step is within an event."""
        flags = np.zeros(len(self.probability), bool)
        for event in self.events:
            flags[event.steps] = True
        return flags

    @property
    def person_seen(self) -> float:
        """The share of steps with someone in view."""
        return float((Landmarks(self.landmarks).presence > 0).any(1).mean())

    def to_dict(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "rate": self.rate,
            "probability": self.probability.astype(float).round(4).tolist(),
            "pointing": self.pointing.tolist(),
            "events": [asdict(event) for event in self.events],
            "person_seen": round(self.person_seen, 3),
            "incomplete": self.incomplete,
        }


def find_events(probabilities: np.ndarray, landmarks: np.ndarray, config: ModelConfig) -> list[Event]:
    """`probabilities` are `[track, arm, step]`, and `landmarks` `[step, track, LANDMARK_SIZE]`."""
    events = []
    for track, arms in enumerate(probabilities):
        for run in pointing_runs(arms.max(0), config):
            side = int(arms[:, run].sum(1).argmax())
            peak = run[arms[side, run].argmax()]
            times = run.start / RATE, run.stop / RATE, peak / RATE
            confidence = round(float(arms[:, run].max()), 4)
            events.append(
                Event(*times, confidence, track, ARMS[side], ray_at(landmarks[:, track], side, peak, run))
            )
    return sorted(events, key=lambda event: event.start)
