"""A decoded frame as a player would show it: upright, square pixels, standard range."""

from functools import cache

import av
import cv2
import numpy as np
from av.sidedata.sidedata import Type
from av.video.reformatter import VideoReformatter

PQ, HLG = 16, 18  # transfer characteristics of ITU-T H.273
BT2020_TO_BT709 = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
)


class PictureConverter:
    """Converts the frames of one stream. It keeps FFmpeg's scaler, which is costly to set up."""

    def __init__(self, pixel_aspect: float) -> None:
        self._pixel_aspect = pixel_aspect
        self._reformatter = VideoReformatter()

    def __call__(self, frame: av.VideoFrame) -> np.ndarray:
        """RGB uint8 `[height, width, 3]`."""
        width = round(frame.width * self._pixel_aspect)
        rgb = self._reformatter.reformat(frame, width, frame.height, "rgb24", threads=1)
        image: np.ndarray = rgb.to_ndarray()
        if frame.color_trc in (PQ, HLG):
            image = cv2.transform(cv2.LUT(image, _tone_curve(frame.color_trc)), BT2020_TO_BT709)
        return np.ascontiguousarray(_upright(image, frame))


def _upright(image: np.ndarray, frame: av.VideoFrame) -> np.ndarray:
    """Apply the display matrix, which holds mirroring as well as rotation."""
    matrix = frame.side_data.get(Type.DISPLAYMATRIX)
    if matrix is None:
        return image
    across, down = np.frombuffer(bytes(matrix), np.int32).reshape(3, 3)[:2, :2].T
    if abs(across[1]) > abs(across[0]):
        image = cv2.transpose(image)
    if across.sum() < 0:
        image = cv2.flip(image, 1)
    return cv2.flip(image, 0) if down.sum() < 0 else image


@cache
def _tone_curve(transfer: int) -> np.ndarray:
    """A table from HDR code values to standard ones (BT.2100, with white as in BT.2408)."""
    code = np.linspace(0, 1, 256)
    if transfer == PQ:
        power = code ** (1 / 78.84375)
        ratio = np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)
        nits = 10_000 * ratio ** (1 / 0.1593017578125)
    else:
        bright = (np.exp((code - 0.55991073) / 0.17883277) + 0.28466892) / 12
        nits = 1000 * np.where(code <= 0.5, code**2 / 3, bright) ** 1.2
    light = nits / 203
    light /= (1 + light**4) ** 0.25  # highlights roll off instead of clipping
    return np.round(255 * light ** (1 / 2.4)).astype(np.uint8)
