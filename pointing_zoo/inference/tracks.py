"""From slots, which people take in turn, to tracks: one body for as long as it stays in view."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from pointing_zoo.features.landmarks import LANDMARK_SIZE, Landmarks, forgotten


class TrackNumbers:
    """Numbers tracks in the order in which they appear."""

    def __init__(self, first: int = 0) -> None:
        self.next, self._step = first, 0
        self._last: dict[int, tuple[int, int]] = {}  # for each slot, its track and the last step with it

    def __call__(self, bodies: np.ndarray) -> dict[int, int]:
        """The slot of each track in view, for the next step's `[slot, LANDMARK_SIZE]`."""
        self._step += 1
        slots = {}
        for slot in np.flatnonzero(Landmarks(bodies).presence).tolist():
            number, last = self._last.get(slot, (self.next, self._step))
            number = self.next if forgotten(last, self._step) else number
            self._last[slot], slots[number], self.next = (
                (number, self._step),
                slot,
                max(self.next, number + 1),
            )
        return slots


@dataclass
class Track:
    number: int
    slot: int
    first: int  # step
    _values: array = field(default_factory=lambda: array("f"), repr=False)  # grows without being copied

    @property
    def landmarks(self) -> np.ndarray:
        """`[step, LANDMARK_SIZE]` from its first step to its last; zeros where it was lost."""
        return np.frombuffer(self._values, np.float32).reshape(-1, LANDMARK_SIZE)

    @property
    def steps(self) -> range:
        return range(self.first, self.first + len(self._values) // LANDMARK_SIZE)

    def add(self, step: int, landmarks: np.ndarray) -> None:
        self._values.frombytes(bytes(landmarks.nbytes * (step - self.steps.stop)) + landmarks.tobytes())


class Tracks(list[Track]):
    """All the tracks of a recording, by number."""

    def __init__(self, steps: Iterable[np.ndarray] = ()) -> None:
        super().__init__()
        self._numbers = TrackNumbers()
        self._in_view: list[tuple[int, ...]] = []
        for bodies in steps:
            self.add(bodies)

    def add(self, bodies: np.ndarray) -> None:
        step, slots = len(self._in_view), self._numbers(bodies)
        self._in_view.append(tuple(slots))
        for number, slot in slots.items():
            if number == len(self):
                self.append(Track(number, slot, step))
            self[number].add(step, bodies[slot])

    def body(self, number: int, step: int) -> Landmarks[np.ndarray]:
        return Landmarks(self[number].landmarks[step - self[number].first])

    def at(self, step: int) -> dict[int, Landmarks[np.ndarray]]:
        """The landmarks of each track in view."""
        return {number: self.body(number, step) for number in self._in_view[step]}

    @property
    def share_in_view(self) -> float:
        return sum(map(bool, self._in_view)) / len(self._in_view)
