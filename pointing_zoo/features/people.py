"""Finding people with MediaPipe's pose detector."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from pointing_zoo.features.crops import Crop, crop_model, sigmoid

SIZE = 224
MIN_SCORE = 0.3  # under MediaPipe's 0.5, because the landmark model confirms each find
BODY_MARGIN = 1.25


class Find(NamedTuple):
    score: float
    crop: Crop
    face: np.ndarray  # pixels


def body_crop(hips: np.ndarray, rim: np.ndarray) -> Crop:
    """The landmark model's view of the circle about `hips` that reaches `rim`, above the head."""
    return Crop.facing(hips, rim - hips, 2 * BODY_MARGIN * float(np.linalg.norm(rim - hips)))


def find_people(image: np.ndarray, view: Crop) -> Iterator[Find]:
    """Yield each person in `view`, the surest first."""
    rows, logits = crop_model("pose_detection")(image, view, -1.0, cv2.BORDER_CONSTANT)
    scores = sigmoid(logits)
    likely = scores > MIN_SCORE
    scores, rows = scores[likely], rows.reshape(-1, 6, 2)[likely] / SIZE
    # A row is the face's centre and size, then the hips, the body's rim and two unused points.
    points = rows + _anchors()[likely, None]
    left = np.ones(len(scores), bool)
    while left.any():
        best = np.argmax(scores * left)
        same = left & (np.linalg.norm(points[:, 0] - points[best, 0], axis=1) <= abs(rows[best, 1, 0]) / 2)
        face, _, hips, rim = view.to_picture(np.average(points[same, :4], axis=0, weights=scores[same]))
        yield Find(float(scores[best]), body_crop(hips, rim), face)
        left &= ~same


@cache
def _anchors() -> np.ndarray:
    grids = []
    for stride, per_cell in ((8, 2), (16, 2), (32, 6)):
        centres = (np.arange(SIZE // stride) + 0.5) * stride / SIZE
        grids.append(np.stack(np.meshgrid(centres, centres), -1).reshape(-1, 2).repeat(per_cell, 0))
    return np.concatenate(grids)
