"""What one person does in a clip: key poses in time, and what they mean."""

from dataclasses import dataclass, field

import numpy as np

from pointing_zoo.simulation.arms import WRIST
from pointing_zoo.simulation.geometry import Numbers, unit


class Keys:
    """Values at rising times, joined by the smoothest movement: that of least jerk."""

    def __init__(self, first: Numbers) -> None:
        self.times, self.values = [-60.0], [np.asarray(first, float)]

    def move(self, start: float, end: float, value: Numbers) -> None:
        start = max(start, self.times[-1]) + 1e-4
        self.times += [start, max(end, start + 0.05)]
        self.values += [self.values[-1], np.asarray(value, float)]

    def at(self, times: np.ndarray, arc: float = 0.0) -> np.ndarray:
        """`[time, size]`. With `arc` 1 an arm swings about its shoulder; with 0 its wrist goes straight."""
        index, share = np.divmod(np.interp(times, self.times, np.arange(len(self.times))), 1)
        values = np.array([*self.values, self.values[-1]])
        before, after = values[index.astype(int)], values[index.astype(int) + 1]
        share = (share**3 * (10 - 15 * share + 6 * share**2))[:, None]
        blend = before + share * (after - before)
        if arc:
            short, long = (np.linalg.norm(end[:, WRIST], axis=1, keepdims=True) for end in (before, after))
            blend[:, WRIST] += arc * (
                unit(blend[:, WRIST]) * (short + share * (long - short)) - blend[:, WRIST]
            )
        return blend


@dataclass
class Act:
    name: str
    start: float  # seconds; for a point, the span that counts as pointing
    end: float
    side: int
    talk: str  # the kind of speech that tends to come with it
    prop: str | None = None
    direction: np.ndarray | None = None  # of a point, from a person who has not turned


@dataclass
class Script:
    rests: list[np.ndarray]  # where each arm returns to
    slouch: np.ndarray  # the trunk's angles at rest
    recline: float
    pace: float  # multiplies the time that movements take
    now: float
    acts: list[Act] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.arms = [Keys(rest) for rest in self.rests]
        self.trunk, self.head, self.squat = Keys(self.slouch), Keys(np.zeros(3)), Keys([0])

    def relax(self, seconds: float) -> None:
        """Return to rest from now."""
        ends = (*self.rests, self.slouch, np.zeros(3), np.zeros(1))
        for keys, rest in zip((*self.arms, self.trunk, self.head, self.squat), ends, strict=True):
            keys.move(self.now, self.now + seconds, rest)
        self.now += seconds
