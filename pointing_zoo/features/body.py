"""Reading one body from a crop of the picture."""

from typing import NamedTuple

import numpy as np

from pointing_zoo.features.crops import Crop, crop_model, sigmoid
from pointing_zoo.features.landmarks import BODY_POINTS, Landmarks, nobody
from pointing_zoo.features.people import body_crop

SIZE, HEAT_SIZE = 256, 64
MIN_PRESENCE = 0.5
MAX_DRIFT = 0.15  # of a crop's side; beyond it the body is read again from a better crop


class Body(NamedTuple):
    landmarks: Landmarks[np.ndarray]
    crop: Crop  # where the model says that it should look next


def read_body(image: np.ndarray, crop: Crop) -> Body | None:
    body = _read(image, crop)
    return _read(image, body.crop) if body and crop.drift(body.crop) > MAX_DRIFT else body


def _read(image: np.ndarray, crop: Crop) -> Body | None:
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
