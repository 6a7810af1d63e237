"""The direction of a point, in the picture."""

from dataclasses import dataclass

import numpy as np

from pointing_zoo.features.landmarks import Landmarks, aim
from pointing_zoo.inference.tracks import Track


@dataclass(frozen=True)
class Ray:
    origin: tuple[float, float]  # the fingertip, in pixels
    direction: tuple[float, float]  # of unit length; x to the right, y down


def ray(landmarks: np.ndarray, side: int) -> Ray:
    """One body's ray, from its landmarks at a few neighbouring steps. The origin is that of the first."""
    tips, lines = (part[:, side] for part in aim(Landmarks(landmarks)))
    x, y = np.median(lines, 0)
    angle = np.arctan2(y, x)
    origin = round(float(tips[0, 0]), 1), round(float(tips[0, 1]), 1)
    return Ray(origin, (round(float(np.cos(angle)), 4), round(float(np.sin(angle)), 4)))


def ray_at(track: Track, side: int, step: int, event: range) -> Ray:
    """The ray at `step`, steadied by its neighbours within the event."""
    rows = [
        near - track.first for near in (step, step - 1, step + 1) if near in event and near in track.steps
    ]
    seen = [row for row in rows if Landmarks(track.landmarks[row]).presence]
    return ray(track.landmarks[seen or rows], side)
