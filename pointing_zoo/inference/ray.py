"""The direction of a point, in the picture."""

from dataclasses import dataclass

import numpy as np

from pointing_zoo.features.landmarks import ELBOW, INDEX, SHOULDER, WRIST, Landmarks

FINGERTIP = 8


@dataclass(frozen=True)
class Ray:
    origin: tuple[float, float]  # the fingertip, in pixels
    direction: tuple[float, float]  # of unit length; x to the right, y down


def ray(landmarks: np.ndarray, side: int) -> Ray:
    """One body's ray, from its landmarks at a few neighbouring steps `[step, LANDMARK_SIZE]`.

    The origin is that of the first step. The direction adds elbow-to-fingertip to shoulder-to-wrist,
    which missed simulated targets by less than any line that leans on the finger's own direction.
    """
    seen = Landmarks(landmarks)
    body, hand = seen.body_pixels, seen.hand_pixels[:, side, :, :2]
    read = seen.hand_presence[:, side, None] > 0.5
    tip = np.where(read, hand[:, FINGERTIP], body[:, INDEX + side])
    lines = tip - body[:, ELBOW + side] + body[:, WRIST + side] - body[:, SHOULDER + side]
    x, y = np.median(lines, 0)
    angle = np.arctan2(y, x)
    origin = round(float(tip[0, 0]), 1), round(float(tip[0, 1]), 1)
    return Ray(origin, (round(float(np.cos(angle)), 4), round(float(np.sin(angle)), 4)))


def ray_at(landmarks: np.ndarray, side: int, step: int, event: range) -> Ray:
    """The ray at `step`, steadied by its neighbours within the event. `landmarks` are one track's."""
    steps = [
        near for near in (step, step - 1, step + 1) if near in event and Landmarks(landmarks[near]).presence
    ]
    return ray(landmarks[steps or [step]], side)
