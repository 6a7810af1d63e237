"""From steps to landmarks, with the work spread over the cores."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from pointing_zoo.features.body import BodyTracker
from pointing_zoo.features.hands import Effort, HandPlanner, keep_hands, read_hands
from pointing_zoo.features.landmarks import Landmarks
from pointing_zoo.media.recording import Step
from pointing_zoo.parallel import map_ahead


class _Tracked(NamedTuple):
    step: Step
    landmarks: Landmarks[np.ndarray]
    efforts: list[Effort]


def extract(steps: Iterable[Step], threads: int = 1) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield each step's landmarks `[track, LANDMARK_SIZE]` and sound, whatever the thread count.

    Tracking needs the step before, so it is one stage. Hands need only their own step.
    """
    tracker, planner = BodyTracker(), HandPlanner()

    def track(step: Step) -> _Tracked:
        landmarks = tracker(step.image)
        return _Tracked(step, landmarks, planner(landmarks))

    def add_hands(tracked: _Tracked) -> _Tracked:
        read_hands(tracked.step.image, tracked.landmarks, tracked.efforts)
        return tracked

    helpers = min(threads, 3) if threads > 1 else 0
    bodies, before = map_ahead(track, steps, min(helpers, 1), ahead=2), None
    for step, landmarks, efforts in map_ahead(add_hands, bodies, helpers, ahead=2):
        keep_hands(landmarks, before or landmarks, efforts)
        before = landmarks
        yield landmarks.flat[None], step.sound
