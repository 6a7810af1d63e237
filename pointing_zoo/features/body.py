"""Following one body from step to step."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from pointing_zoo.features.crops import Crop, crop_model, sigmoid
from pointing_zoo.features.landmarks import BODY_POINTS, Landmarks, nobody
from pointing_zoo.features.people import body_crop, close_views, find_people, whole_view

SIZE, HEAT_SIZE = 256, 64
MIN_PRESENCE = 0.5
# Furniture passes for a person in a close view, so a find there must be surer on both counts.
MIN_CLOSE_SCORE, MIN_CLOSE_PRESENCE = 0.5, 0.97
RECHECK_STEPS = 10
MEMORY_STEPS = 5  # how long the place where someone was lost is searched first
MAX_DRIFT = 0.15  # of a crop's side; beyond it the body is read again from a better crop


class Body(NamedTuple):
    landmarks: Landmarks[np.ndarray]
    crop: Crop  # where the model says that it should look next


class BodyTracker:
    """Call with each step's picture. The detector runs only to find someone, or to recheck."""

    def __init__(self) -> None:
        self._crop: Crop | None = None
        self._tracked = 0
        self._lost = 0

    def __call__(self, image: np.ndarray) -> Landmarks[np.ndarray]:
        for crop, presence in self._candidates(image):
            body = read_body(image, crop)
            if body and _drift(crop, body.crop) > MAX_DRIFT:
                body = read_body(image, body.crop)
            if body and body.landmarks.presence >= presence:
                self._crop, self._tracked, self._lost = body.crop, self._tracked + 1, 0
                return body.landmarks
        self._tracked, self._lost = 0, self._lost + 1
        if self._lost > MEMORY_STEPS:
            self._crop = None
        return nobody(image)

    def _candidates(self, image: np.ndarray) -> Iterator[tuple[Crop, float]]:
        """Places to look, with the presence needed there. Each is worked out if those before failed."""
        if self._crop:
            if self._tracked % RECHECK_STEPS == RECHECK_STEPS - 1:
                yield from ((crop, MIN_PRESENCE) for crop in _rival(image, self._crop))
            yield self._crop, MIN_PRESENCE
        for score, crop in islice(find_people(image, whole_view(image)), 2):
            yield crop, MIN_PRESENCE if score > MIN_CLOSE_SCORE else MIN_CLOSE_PRESENCE
        views = close_views(image)
        if self._lost:  # an empty room gets one close look a step, in turn
            views = [views[self._lost % len(views)]]
        for view in views:
            for score, crop in islice(find_people(image, view), 2):
                if score > MIN_CLOSE_SCORE:
                    yield crop, MIN_CLOSE_PRESENCE


def read_body(image: np.ndarray, crop: Crop) -> Body | None:
    rows, presence, heat, metres = crop_model("pose_landmark_full")(image, crop)
    if presence[0] < MIN_PRESENCE:
        return None
    rows = rows.reshape(-1, 5)
    pixels = crop.to_picture(_refined(rows[:, :2] / SIZE, heat.reshape(HEAT_SIZE, HEAT_SIZE, -1)))
    landmarks = nobody(image)
    landmarks.presence[...] = presence[0]
    landmarks.body_pixels[:] = pixels[:BODY_POINTS]
    landmarks.visibility[:] = sigmoid(rows[:BODY_POINTS, 3])
    landmarks.body_metres[:] = crop.unturned(metres.reshape(-1, 3)[:BODY_POINTS])
    return Body(landmarks, body_crop(pixels[BODY_POINTS], pixels[BODY_POINTS + 1]))


def _refined(points: np.ndarray, heat: np.ndarray) -> np.ndarray:
    """Move each point to the centre of the heat in the 7x7 cells about it, where there is enough."""
    cells = np.floor(points * HEAT_SIZE).astype(int)[:, None] + np.mgrid[-3:4, -3:4].reshape(2, -1).T
    inside = ((cells >= 0) & (cells < HEAT_SIZE)).all(-1)
    x, y = cells.clip(0, HEAT_SIZE - 1).transpose(2, 0, 1)
    weights = sigmoid(heat[y, x, np.arange(len(points))[:, None]]) * inside
    centres = (weights[..., None] * cells).sum(1) / (weights.sum(1, keepdims=True) + 1e-9)
    usable = (weights.max(1) >= 0.5) & inside[:, 24]
    return np.where(usable[:, None], centres / HEAT_SIZE, points)


def _drift(old: Crop, new: Crop) -> float:
    return (float(np.linalg.norm(new.centre - old.centre)) + abs(new.side - old.side) / 2) / new.side


def _rival(image: np.ndarray, tracked: Crop) -> Iterator[Crop]:
    """A clear person elsewhere, if nobody is found on the track: it may be stuck on a coat."""
    found = list(find_people(image, whole_view(image)))
    if found and found[0][0] > 0.7 and all(_drift(crop, tracked) > 0.3 for _, crop in found):
        yield found[0][1]
