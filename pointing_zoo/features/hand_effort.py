"""How much work each hand deserves at each step. Most of the time, hands rest."""

from enum import Enum, auto

import numpy as np

from pointing_zoo.features.landmarks import ELBOW, HIP, INDEX, SHOULDER, WRIST, Landmarks, pixels_per_metre

MIN_VISIBILITY = 0.1
HANGING = np.cos(np.radians(20))
LOW, STILL = 0.22, 0.04  # metres: a wrist under its shoulder, and a forearm from where it was
REREAD_STEPS = 4
VISIBLE = 0.5
COVERED = 0.2  # metres in the picture between wrists, within which a crop for one shows the other
SWINGING = 0.15  # metres a step; so fast a hand is blurred in any crop


class Effort(Enum):
    SKIP = auto()  # hanging, hidden, covered by the other or out of the picture
    KEEP = auto()  # low and still: the last reading stands
    READ = auto()
    PERSIST = auto()  # raised and steady: worth a second crop if the first shows no hand

    @property
    def reads(self) -> bool:
        return self in (Effort.READ, Effort.PERSIST)


class HandPlanner:
    def __init__(self) -> None:
        self._last_read: dict[int, tuple[np.ndarray, int]] = {}  # where the forearm was, and the step
        self._wrists = np.full((2, 2), np.nan)  # at the step before
        self._step = 0

    def __call__(self, landmarks: Landmarks[np.ndarray]) -> list[Effort]:
        self._step += 1
        efforts = [self._effort(landmarks, side) for side in (0, 1)]
        self._wrists = np.where(landmarks.presence, landmarks.body_pixels[WRIST : WRIST + 2], np.nan)
        # Two crops a body bound a live step's time, so a second one needs the other hand to rest.
        return [Effort.READ] * 2 if all(effort.reads for effort in efforts) else efforts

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
        swinging = np.linalg.norm(body[WRIST + side] - self._wrists[side]) > SWINGING * scale
        hidden = landmarks.visibility[WRIST + side] < VISIBLE
        return Effort.READ if low or swinging or hidden else Effort.PERSIST


def keep_hands(
    landmarks: Landmarks[np.ndarray], before: Landmarks[np.ndarray], efforts: list[Effort]
) -> None:
    kept = [effort is Effort.KEEP for effort in efforts]
    for part in ("hand_pixels", "hand_metres", "hand_presence", "handedness"):
        getattr(landmarks, part)[kept] = getattr(before, part)[kept]


def _worth_reading(landmarks: Landmarks[np.ndarray], side: int) -> bool:
    wrist = landmarks.body_pixels[WRIST + side]
    in_picture = (abs(wrist / landmarks.size - 0.5) < 0.52).all()
    own, other = landmarks.visibility[[WRIST + side, WRIST + 1 - side]]
    apart = np.linalg.norm(wrist - landmarks.body_pixels[WRIST + 1 - side])
    covered = own < VISIBLE < other and apart < COVERED * pixels_per_metre(landmarks)
    if not in_picture or own < MIN_VISIBILITY or covered:
        return False
    # A hanging arm runs down the picture, and its wrist is as low as the hips.
    joints = landmarks.body_pixels[[SHOULDER + side, ELBOW + side, WRIST + side]]
    limbs = np.diff(joints, axis=0)
    downward = (limbs[:, 1] > HANGING * np.linalg.norm(limbs, axis=1)).all()
    trunk = landmarks.body_pixels[HIP + side, 1] - joints[0, 1]
    return not (downward and limbs[:, 1].sum() > 0.9 * trunk)
