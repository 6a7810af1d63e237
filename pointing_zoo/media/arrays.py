"""Pictures and sound that a caller hands over as arrays. Both are copied: drivers reuse their buffers."""

import av
import cv2
import numpy as np

from pointing_zoo.errors import MediaError
from pointing_zoo.media.recording import MAX_PIXELS

MOST_CHANNELS = 32


def as_picture(image: np.ndarray, order: str) -> np.ndarray:
    if order not in ("rgb", "bgr"):
        raise MediaError(f"the colour order is {order!r}; choose from rgb, bgr")
    image = np.asarray(image)
    if image.dtype != np.uint8 or image.shape[2:] != (3,) or not 0 < image.size <= 3 * MAX_PIXELS:
        raise MediaError(f"a frame must be uint8 [height, width, 3], not {image.dtype} {list(image.shape)}")
    return cv2.cvtColor(image, cv2.COLOR_BGR2RGB) if order == "bgr" else image.copy()


def as_sound(samples: np.ndarray, sample_rate: int, format: str) -> av.AudioFrame | None:
    samples = np.asarray(samples)
    if format not in ("int16", "float"):
        raise MediaError(f"the sample format is {format!r}; choose from int16, float")
    if not samples.dtype.name.startswith(format):
        raise MediaError(f"the samples are {samples.dtype}, not {format}")
    if not 1000 <= sample_rate <= 768_000:
        raise MediaError(f"the sample rate is {sample_rate}; it must be in hertz")
    if samples.ndim not in (1, 2) or (samples.ndim == 2 and not 0 < samples.shape[1] <= MOST_CHANNELS):
        raise MediaError(f"sound must be [sample] or [sample, channel], not {list(samples.shape)}")
    if not len(samples):
        return None
    mono = samples.reshape(len(samples), -1).mean(1, np.float32) / (32768 if format == "int16" else 1)
    frame = av.AudioFrame.from_ndarray(mono[None], "flt", "mono")
    frame.sample_rate = int(sample_rate)
    return frame
