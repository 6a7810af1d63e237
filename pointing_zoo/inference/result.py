"""What was found in one recording."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from pointing_zoo.clock import RATE, steps_within
from pointing_zoo.features.landmarks import ARMS
from pointing_zoo.inference.events import pointing_runs
from pointing_zoo.inference.ray import Ray, ray_at
from pointing_zoo.inference.tracks import Track, Tracks
from pointing_zoo.models.config import ModelConfig

Box = tuple[float, float, float, float]  # left, top, right and bottom, in pixels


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
    transcript: str | None = None  # what was said around it
    box: Box | None = None  # of the target, at the peak
    label: str | None = None  # the target's name, or "out of view"

    @property
    def steps(self) -> range:
        return steps_within(self.start, self.end)

    @property
    def peak_step(self) -> int:
        return round(self.peak * RATE)


@dataclass(frozen=True)
class Result:
    file: str
    events: list[Event]
    threshold: float
    incomplete: str | None  # why the steps are not the whole recording
    probability: np.ndarray = field(repr=False)  # [step], that anyone is pointing
    tracks: Tracks = field(repr=False)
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
        return self.tracks.share_in_view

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


def find_events(probabilities: np.ndarray, tracks: Tracks, config: ModelConfig) -> list[Event]:
    """`probabilities` are `[slot, arm, step]`."""
    events = []
    for track in tracks:
        # With the empty steps about it, a track of one step is not taken for a photograph.
        first = max(track.first - 1, 0)
        arms = probabilities[track.slot, :, first : track.steps.stop + 1]
        for run in pointing_runs(arms.max(0), config):
            if steps := range(max(first + run.start, track.first), min(first + run.stop, track.steps.stop)):
                events.append(event_of(track, steps, probabilities[track.slot][:, steps]))
    return sorted(events, key=lambda event: event.start)


def event_of(track: Track, steps: range, arms: np.ndarray) -> Event:
    """`arms` are the probabilities at those steps, `[arm, step]`."""
    side = int(arms.sum(1).argmax())
    peak = steps[arms[side].argmax()]
    times = steps.start / RATE, steps.stop / RATE, peak / RATE
    return Event(
        *times, round(float(arms.max()), 4), track.number, ARMS[side], ray_at(track, side, peak, steps)
    )
