"""Where the camera stands, what it sees, and how it moves."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from pointing_zoo.simulation.chance import log_uniform, pick, wander
from pointing_zoo.simulation.geometry import UP, bearing, turn, unit
from pointing_zoo.simulation.raster import NEAR

SIZES = {(640, 480): 4.0, (640, 360): 3.0, (854, 480): 1.0, (360, 640): 1.5, (480, 480): 0.7, (320, 240): 1.0}
# The picture's shorter side at the person, in body heights: least and most.
FRAMINGS = {(0.5, 0.85): 3.0, (0.85, 1.5): 3.8, (1.5, 2.5): 2.0, (2.5, 4.5): 1.2}
SMALLEST = 85  # pixels that a standing person is tall


@dataclass(frozen=True)
class Camera:
    position: np.ndarray
    axes: np.ndarray  # rows: right, down and ahead
    focal: float  # pixels
    size: tuple[int, int]  # width, height
    drift: np.ndarray  # [time, 2, 3]: takes the still camera's pixels to the moving one's

    def project(self, points: np.ndarray) -> np.ndarray:
        """`[..., 3]`: the still camera's pixels, and depth in metres."""
        seen = (points - self.position) @ self.axes.T
        scale = self.focal / np.maximum(seen[..., 2], NEAR / 2)
        for axis, length in enumerate(self.size):
            seen[..., axis] = seen[..., axis] * scale + length / 2
        return seen

    def pixels(self, points: np.ndarray, moment: int) -> np.ndarray:
        """`[..., 2]`: where `points` are in the finished picture."""
        return self.project(points)[..., :2] @ self.drift[moment, :, :2].T + self.drift[moment, :, 2]

    def shows(self, points: np.ndarray, moment: int) -> np.ndarray:
        inside = (abs(self.pixels(points, moment) / self.size - 0.5) < 0.5).all(-1)
        return inside & (self.project(points)[..., 2] > NEAR)


def place_camera(rng: Generator, times: np.ndarray, neck: np.ndarray, height: float) -> Camera:
    """Frame a person of that `height`, who faces forward with their neck at `neck`."""
    size = pick(rng, SIZES)
    span = min(log_uniform(rng, *pick(rng, FRAMINGS)), min(size) / SMALLEST) * height
    distance = max(span / 2 / np.tan(np.radians(rng.uniform(28, 62)) / 2), 1.0)
    focal = min(size) * distance / span
    azimuth = pick(
        rng,
        {
            rng.normal(0, 14): 3.5,
            rng.uniform(20, 65): 2.5,
            rng.uniform(65, 115): 2.6,
            rng.uniform(115, 180): 1.4,
        },
    )
    level = np.degrees(np.arctan2(rng.uniform(0.45, 1.9) - neck[2], distance))
    elevation = rng.uniform(15, 50) if rng.random() < 0.17 else level
    position = neck + distance * bearing(azimuth * pick(rng, [1, -1]), elevation) * [1, -1, 1]

    tall = span * size[1] / min(size)
    below = min(0.2 * tall, 0.3 * neck[2]) + tall * rng.normal(0, 0.07)
    if span < 0.9 * height and rng.random() < 0.15:
        below = tall * rng.uniform(0.35, 0.5)  # the head is cut off
    sideways = unit(np.cross(neck - position, UP)) * span * size[0] / min(size) * rng.normal(0, 0.11)
    ahead = unit(neck - below * UP + sideways - position)
    right = turn(ahead, rng.normal(0, 2.5)) @ unit(np.cross(ahead, UP))
    return Camera(
        position, np.array([right, np.cross(ahead, right), ahead]), focal, size, _drift(rng, times, size)
    )


def _drift(rng: Generator, times: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """A tripod, a hand that shakes, or a robot's head that turns."""
    mount = pick(rng, {"tripod": 7, "hand": 2, "robot": 1})
    shake = (
        (wander(rng, times, 3, 0.4) + 0.35 * wander(rng, times, 3, 2.5))
        * rng.uniform(0.3, 1.5)
        * (mount == "hand")
    )
    pan = wander(rng, times, 1, 0.25) * [0.07, 0] * (mount == "robot")
    rotation = turn(UP, shake[:, 2])[:, :2, :2]
    centre = np.array(size) / 2
    shift = (0.012 * shake[:, :2] + pan) * max(size) + centre - rotation @ centre
    return np.concatenate([rotation, shift[..., None]], -1)
