"""From a pointing body in a picture, and a depth image, to the places that `resolve` needs."""

from typing import Any, NamedTuple

import numpy as np

from pointing_zoo.errors import PointingZooError
from pointing_zoo.features.landmarks import ARMS, SHOULDER, WRIST, Landmarks, pixels_per_metre
from pointing_zoo.robot.exophora import Cues

EYES = [2, 5]
PATCH = 0.04  # metres about a joint in which depth is read
ARM_SPAN = 1.0  # metres; a reading further than this from the shoulders is the wall behind


class Intrinsics(NamedTuple):
    """Of the colour picture, in pixels."""

    fx: float
    fy: float
    cx: float
    cy: float


def body_cues(
    body: Landmarks[np.ndarray],
    arm: str,
    depth: np.ndarray,
    intrinsics: Intrinsics,
    camera_to_map: np.ndarray | None = None,
) -> Cues:
    """A joint without a believable depth is missing. The camera's place stands for the robot's.

    Args:
        body: At the event's peak.
        depth: Registered to the colour picture, at any scale: uint16 millimetres or float metres.
        camera_to_map: 4x4, from the optical frame (right, down, ahead) to a map with z up.
            Without it the map is that of a level camera: x ahead, y left.
    """
    if depth.ndim != 2 or not (depth.dtype == np.uint16 or depth.dtype.kind == "f"):
        raise PointingZooError("depth must be [height, width], as uint16 millimetres or float metres")
    if abs(np.log(depth.shape[1] / depth.shape[0] * body.size[1] / body.size[0])) > 0.02:
        raise PointingZooError(
            "the depth image has another shape than the picture; it must be registered to it"
        )
    level = np.array([[0, 0, 1, 0], [-1, 0, 0, 0], [0, -1, 0, 0], [0, 0, 0, 1.0]])
    pose = level if camera_to_map is None else np.asarray(camera_to_map, float)
    joints = {
        "eye": EYES,
        "wrist": [WRIST + ARMS.index(arm)],
        "left_shoulder": [SHOULDER],
        "right_shoulder": [SHOULDER + 1],
    }
    pixels = {name: body.body_pixels[points].mean(0) for name, points in joints.items()}
    metres = {name: _depth_at(depth, pixel, body) for name, pixel in pixels.items()}
    trunk = min((each for name, each in metres.items() if each and name != "wrist"), default=None)
    places: dict[str, Any] = {}
    for name, away in metres.items():
        if away and abs(away - (trunk or away)) < ARM_SPAN:
            across = (pixels[name] - intrinsics[2:]) / intrinsics[:2] * away
            places[name] = (pose @ [*across, away, 1])[:3]
    return Cues(**places, robot=pose[:3, 3] * [1, 1, camera_to_map is None])


def _depth_at(depth: np.ndarray, pixel: np.ndarray, body: Landmarks[np.ndarray]) -> float | None:
    if not ((pixel >= 0) & (pixel < body.size)).all():
        return None
    scale = depth.shape[1] / body.size[0]
    (x, y), reach = (pixel * scale).astype(int), max(round(PATCH * pixels_per_metre(body) * scale), 1)
    patch = depth[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
    readings = patch[np.isfinite(patch) & (patch > 0)]
    # A wrist is thin, so much of its patch is what lies behind it.
    return (
        float(np.percentile(readings, 25)) / (1000 if depth.dtype == np.uint16 else 1)
        if readings.size
        else None
    )
