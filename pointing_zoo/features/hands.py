"""Reading the hands of a body that has been found."""

from enum import Enum, auto

import numpy as np

from pointing_zoo.features.crops import Crop, crop_model
from pointing_zoo.features.landmarks import (
    ELBOW,
    HIP,
    INDEX,
    PINKY,
    SHOULDER,
    WRIST,
    Landmarks,
    pixels_per_metre,
)

RECROP_SIZE, SIZE = 256, 224
MIN_VISIBILITY = 0.1
HANGING = np.cos(np.radians(20))
SEARCH_METRES = 0.38  # the least that the first crop spans, for hands that point at the camera
HAND_METRES = 0.28
TIGHTNESS = 0.8  # of MediaPipe's crop; a closer one reads small hands more often
FOUND = 0.5
LOW, STILL = 0.22, 0.04  # metres: a wrist under its shoulder, and a forearm from where it was
REREAD_STEPS = 4


class Effort(Enum):
    SKIP = auto()  # hanging, hidden or out of the picture
    KEEP = auto()  # low and still: the last reading stands
    READ = auto()
    PERSIST = auto()  # raised: worth a second crop if the first shows no hand


class HandPlanner:
    """Says at each step how much work each hand deserves. Most of the time, hands rest."""

    def __init__(self) -> None:
        self._last_read: dict[int, tuple[np.ndarray, int]] = {}  # where the forearm was, and the step
        self._step = 0

    def __call__(self, landmarks: Landmarks[np.ndarray]) -> list[Effort]:
        self._step += 1
        return [self._effort(landmarks, side) for side in (0, 1)]

    def _effort(self, landmarks: Landmarks[np.ndarray], side: int) -> Effort:
        if not landmarks.presence or not _worth_reading(landmarks, side):
            self._last_read.pop(side, None)
            return Effort.SKIP
        body, scale = landmarks.body_pixels, pixels_per_metre(landmarks)
        forearm = body[[ELBOW + side, WRIST + side, INDEX + side]]
        sideways, down = (body[WRIST + side] - body[SHOULDER + side]) / scale
        low = down > LOW and abs(sideways) < down
        if low and side in self._last_read:
            place, step = self._last_read[side]
            if self._step - step < REREAD_STEPS and abs(forearm - place).max() < STILL * scale:
                return Effort.KEEP
        self._last_read[side] = forearm, self._step
        return Effort.READ if low or landmarks.visibility[WRIST + side] < 0.5 else Effort.PERSIST


def read_hand(image: np.ndarray, landmarks: Landmarks[np.ndarray], side: int, effort: Effort) -> None:
    refined, direct = _hand_crops(image, landmarks, side)
    _read_crop(image, refined, landmarks, side)
    if effort is Effort.PERSIST and landmarks.hand_presence[side] < FOUND:
        _read_crop(image, direct, landmarks, side)


def keep_hands(
    landmarks: Landmarks[np.ndarray], before: Landmarks[np.ndarray], efforts: list[Effort]
) -> None:
    kept = [effort is Effort.KEEP for effort in efforts]
    for part in ("hand_pixels", "hand_metres", "hand_presence", "handedness"):
        getattr(landmarks, part)[kept] = getattr(before, part)[kept]


def _read_crop(image: np.ndarray, crop: Crop, landmarks: Landmarks[np.ndarray], side: int) -> None:
    """Keep this reading unless an earlier one was surer."""
    rows, presence, handedness, metres = crop_model("hand_landmark_full")(image, crop)
    if presence[0] >= landmarks.hand_presence[side]:
        points = rows.reshape(-1, 3) / SIZE
        landmarks.hand_pixels[side, :, :2] = crop.to_picture(points[:, :2])
        landmarks.hand_pixels[side, :, 2] = points[:, 2] * crop.side
        landmarks.hand_metres[side] = crop.unturned(metres.reshape(-1, 3))
        landmarks.hand_presence[side] = max(presence[0], 0.02)
        landmarks.handedness[side] = handedness[0]


def _worth_reading(landmarks: Landmarks[np.ndarray], side: int) -> bool:
    wrist = landmarks.body_pixels[WRIST + side]
    in_picture = (abs(wrist / landmarks.size - 0.5) < 0.52).all()
    if not in_picture or landmarks.visibility[WRIST + side] < MIN_VISIBILITY:
        return False
    # A hanging arm runs down the picture, and its wrist is as low as the hips.
    joints = landmarks.body_pixels[[SHOULDER + side, ELBOW + side, WRIST + side]]
    limbs = np.diff(joints, axis=0)
    downward = (limbs[:, 1] > HANGING * np.linalg.norm(limbs, axis=1)).all()
    trunk = landmarks.body_pixels[HIP + side, 1] - joints[0, 1]
    return not (downward and limbs[:, 1].sum() > 0.9 * trunk)


def _hand_crops(image: np.ndarray, landmarks: Landmarks[np.ndarray], side: int) -> tuple[Crop, Crop]:
    """The crop that a small model makes of the body's hand points, and one straight from them."""
    body, scale = landmarks.body_pixels, float(pixels_per_metre(landmarks))
    knuckles = (2 * body[INDEX + side] + body[PINKY + side]) / 3
    up = knuckles - body[WRIST + side]
    span = max(5.4 * float(np.linalg.norm(up)), SEARCH_METRES * scale)
    rough = Crop.facing(knuckles + 0.54 * up, up, span)
    (points,) = crop_model("hand_recrop")(image, rough)
    centre, rim = rough.to_picture(points.reshape(2, 2) / RECROP_SIZE)
    radius = centre - rim
    refined = Crop.facing(centre + 0.2 * radius, radius, 2 * TIGHTNESS * float(np.linalg.norm(radius)))
    return refined, Crop.facing(knuckles, up, HAND_METRES * scale)
