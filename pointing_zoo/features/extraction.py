"""From steps to landmarks, with the work spread over the cores."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

import numpy as np

from pointing_zoo.features.crops import crop_model
from pointing_zoo.features.hand_effort import Effort, HandPlanner, keep_hands
from pointing_zoo.features.hands import Hand, read_hands
from pointing_zoo.features.landmarks import Landmarks
from pointing_zoo.features.tracking import MOST_PEOPLE, Tracker
from pointing_zoo.features.weights import MODELS
from pointing_zoo.media.recording import Step
from pointing_zoo.parallel import Team, map_ahead

AHEAD = 6  # steps that a stage may be ahead; with fewer, a core waits while a hard step is read


class _Tracked(NamedTuple):
    step: Step
    slots: list[tuple[Landmarks[np.ndarray], list[Effort]]]


class Extractor:
    """Three stages for each step. `track` and `finish` need the step before; `add_hands` does not."""

    def __init__(self, team: Team) -> None:
        """`team` shares out one step's people, and its hands if the step is read in one call."""
        self._team, self._tracker = team, Tracker(team.map)
        self._planners = defaultdict[int, HandPlanner](HandPlanner)
        self._before: dict[int, Landmarks[np.ndarray]] = {}

    def __call__(self, step: Step) -> np.ndarray:
        return self.finish(self.add_hands(self.track(step), self._team.map))

    def track(self, step: Step) -> _Tracked:
        bodies = enumerate(self._tracker(step.image))
        return _Tracked(step, [(body, self._planners[slot](body)) for slot, body in bodies])

    def add_hands(self, tracked: _Tracked, each: Callable[..., Iterator] = map) -> _Tracked:
        hands = [
            Hand(body, side, effort)
            for body, efforts in tracked.slots
            for side, effort in enumerate(efforts)
            if effort.reads
        ]
        read_hands(tracked.step.image, hands, each)
        return tracked

    def finish(self, tracked: _Tracked) -> np.ndarray:
        """`[slot, LANDMARK_SIZE]`."""
        for slot, (body, efforts) in enumerate(tracked.slots):
            keep_hands(body, self._before.get(slot, body), efforts)
            self._before[slot] = body
        return np.array([body.flat for body, _ in tracked.slots])


def extract(steps: Iterable[Step], threads: int = 1) -> Iterator[tuple[Step, np.ndarray]]:
    """Yield each step with its landmarks, which do not depend on the thread count."""
    helpers = min(threads, 3) if threads > 1 else 0
    with closing(Team(min(threads, MOST_PEOPLE))) as team:
        extractor = Extractor(team)
        with closing(map_ahead(extractor.track, steps, min(helpers, 1), ahead=AHEAD)) as bodies:
            for tracked in map_ahead(extractor.add_hands, bodies, helpers, ahead=AHEAD):
                yield tracked.step, extractor.finish(tracked)


def warm_up(threads: int) -> None:
    """Load the models for every thread now, so that no live step waits for one."""
    for name in MODELS:
        crop_model(name).prepare(threads)
