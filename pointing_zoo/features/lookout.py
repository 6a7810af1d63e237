"""Where to look for people. The detector is costly, and finds only those who fill enough of its view."""

from itertools import count

import numpy as np

from pointing_zoo.features.body import Body
from pointing_zoo.features.changes import Change
from pointing_zoo.features.crops import Crop
from pointing_zoo.features.landmarks import pixels_per_metre

IDLE_STEPS = 12  # between looks at a picture in which nothing happens
STIRRING = 3  # thumbnail pixels that move, and belong to nobody
PATIENCE = 6  # looks at such movement, after each of which the pause grows: it may be a curtain
REACH = 0.3  # metres about a body's landmarks in which movement is its own


class Lookout:
    """Looks everywhere after a cut, at movement, and otherwise now and then."""

    def __init__(self) -> None:
        self._turns, self._waited, self._fruitless = count(), 0, 0

    def views(self, image: np.ndarray, change: Change, bodies: list[Body]) -> list[Crop]:
        """`bodies` are the step before's, so that the search need not wait for this one's."""
        size, whole, side = _layout(image)
        if change.cut:
            self._fruitless = 0
            return [whole, *_tiles(size, side)]
        stirring = _unexplained(change.moved, bodies)
        stirred, self._waited = len(stirring) >= STIRRING, self._waited + 1
        self._fruitless = self._fruitless if stirred else max(self._fruitless - 1, 0)
        if bodies and self._waited < (min(1 + self._fruitless // PATIENCE, 6) if stirred else IDLE_STEPS):
            return []
        turn, self._waited = next(self._turns), 0
        self._fruitless = min(self._fruitless + stirred, 6 * PATIENCE)
        if stirred:
            # The golden ratio spreads the looks over all that moves.
            place = stirring[int(turn * 0.618 % 1 * len(stirring))]
            near = _about(place, side if turn % 3 == 0 else side / 2, size)
        else:
            tiles = _tiles(size, side)
            near = tiles[turn % len(tiles)]
        return [whole, near] if not bodies else [whole if turn % 3 == 2 else near]

    def found(self) -> None:
        self._fruitless = 0


def views_for_lost(image: np.ndarray, last: Crop) -> list[Crop]:
    size, whole, side = _layout(image)
    return [whole, _about(last.centre, side, size)]


def _layout(image: np.ndarray) -> tuple[np.ndarray, Crop, float]:
    """The picture's size, the view of all of it, and the side of a close view."""
    size = np.array(image.shape[1::-1], float)
    return size, Crop(size / 2, size.max()), min(size.max() / 2, max(0.8 * size.min(), size.max() / 6))


def _about(place: np.ndarray, side: float, size: np.ndarray) -> Crop:
    half = np.minimum(side, size) / 2
    return Crop(place.clip(half, size - half), side)


def _tiles(size: np.ndarray, side: float) -> list[Crop]:
    """Overlapping parts of the picture, the middle ones first."""
    counts = np.ceil((size - side) / (0.6 * side)).clip(0).astype(int) + 1
    xs, ys = (
        np.linspace(side / 2, length - side / 2, count) if count > 1 else [length / 2]
        for length, count in zip(size, counts, strict=True)
    )
    views = [Crop(np.array([x, y]), side) for y in ys for x in xs]
    return sorted(views, key=lambda view: float(np.linalg.norm(view.centre - size / 2)))


def _unexplained(moved: np.ndarray, bodies: list[Body]) -> np.ndarray:
    for seen, _ in bodies:
        margin = REACH * pixels_per_metre(seen)
        low, high = seen.body_pixels.min(0) - margin, seen.body_pixels.max(0) + margin
        moved = moved[((moved < low) | (moved > high)).any(1)]
    return moved
