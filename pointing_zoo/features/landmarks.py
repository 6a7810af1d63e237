"""What is known of one body at one step, as a flat vector with named parts."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import numpy as np

# Raise this when a change to tracking or cropping changes the values: caches depend on it.
LANDMARK_VERSION = 3
MEMORY_STEPS = 5  # for which a lost person's slot waits for them

ARMS = ("left", "right")
# MediaPipe's body points. Each names the left one; the right one follows it.
NOSE, EAR, SHOULDER, ELBOW, WRIST, PINKY, INDEX, THUMB, HIP, KNEE = 0, 7, *range(11, 26, 2)
BODY_POINTS, HAND_POINTS = 33, 21
KNUCKLE, FINGERTIP = 5, 8  # the index finger's, among the hand's points

_UPPER = [NOSE, EAR, EAR + 1, *range(SHOULDER, KNEE)]
_BODY_END = 3 + BODY_POINTS * 6
_HANDS_END = _BODY_END + 2 * HAND_POINTS * 6
LANDMARK_SIZE = _HANDS_END + 4

Array = TypeVar("Array", bound=Any)


class Landmarks(Generic[Array]):
    """Views into an array or tensor `[..., LANDMARK_SIZE]`. With nobody in view only `size` is set.

    Pixels are those of the upright picture. Metres are on the camera's axes (right, down, away),
    from the hips or the hand's centre. Sides are the person's own, left first.
    """

    def __init__(self, flat: Array) -> None:
        lead = flat.shape[:-1]
        body = flat[..., 3:_BODY_END].reshape(*lead, BODY_POINTS, 6)
        hands = flat[..., _BODY_END:_HANDS_END].reshape(*lead, 2, HAND_POINTS, 6)
        self.flat = flat
        self.size: Array = flat[..., :2]  # the picture's width and height
        self.presence: Array = flat[..., 2]  # 0 with nobody in view, otherwise at least 0.5
        self.body_pixels: Array = body[..., :2]
        self.visibility: Array = body[..., 2]
        self.body_metres: Array = body[..., 3:]
        self.hand_pixels: Array = hands[..., :3]  # with depth from the wrist, on the same scale
        self.hand_metres: Array = hands[..., 3:]
        self.hand_presence: Array = flat[..., _HANDS_END:-2]  # 0 for a hand that was not read
        self.handedness: Array = flat[..., -2:]  # how much each looks like a right hand


def nobody(image: np.ndarray) -> Landmarks[np.ndarray]:
    landmarks = Landmarks(np.zeros(LANDMARK_SIZE, np.float32))
    landmarks.size[:] = image.shape[1::-1]
    return landmarks


def forgotten(last_seen: int, step: int) -> bool:
    """Whether a slot has been empty for so long that whoever fills it at `step` is another track."""
    return step - last_seen - 1 > MEMORY_STEPS


def stacked(steps: Sequence[np.ndarray]) -> np.ndarray:
    """`[step, slot, ...]` from each step's `[slot, ...]`. Slots that a step lacks are empty."""
    whole = np.zeros((len(steps), max(map(len, steps)), *steps[0].shape[1:]), np.float32)
    for row, slots in zip(whole, steps, strict=True):
        row[: len(slots)] = slots
    return whole


def aim(seen: Landmarks[Array]) -> tuple[Array, Array]:
    """Each arm's fingertip and the line along which it points, both `[..., arm, 2]` in pixels.

    The line adds elbow-to-fingertip to shoulder-to-wrist, which missed simulated targets by less
    than any line that leans on the finger's own direction.
    """
    shoulder, elbow, wrist, index = (
        seen.body_pixels[..., n : n + 2, :] for n in (SHOULDER, ELBOW, WRIST, INDEX)
    )
    read = seen.hand_presence[..., None] > 0.5
    tip = seen.hand_pixels[..., FINGERTIP, :2] * read + index * ~read
    return tip, tip - elbow + wrist - shoulder


def lift(seen: Landmarks[Array]) -> Array:
    """Pixels from each wrist to where it would hang, less for a hidden one: `[..., arm]`."""
    offsets = seen.body_pixels[..., WRIST : WRIST + 2, :] - seen.body_pixels[..., HIP : HIP + 2, :]
    return ((offsets**2).sum(-1) * seen.visibility[..., WRIST : WRIST + 2]) ** 0.5


def pixels_per_metre(seen: Landmarks[Array]) -> Array:
    """The picture's scale at the body, `[...]`: how far its upper points spread in each unit."""
    pixels, metres = (
        ((points - points.mean(-2)[..., None, :]) ** 2).sum((-1, -2))
        for points in (seen.body_pixels[..., _UPPER, :], seen.body_metres[..., _UPPER, :2])
    )
    return (pixels / (metres + 1e-6)) ** 0.5
