"""Landmarks and sound as small blobs, so that a corpus fits in a repository. See docs/data.md."""

import io
import lzma

import av
import numpy as np

from pointing_zoo.clock import SAMPLE_RATE, STEP_SAMPLES
from pointing_zoo.features.landmarks import LANDMARK_SIZE, Landmarks, pixels_per_metre

# Eyes, mouth and feet, which no feature reads.
UNUSED_POINTS = [*range(1, 7), 9, 10, *range(27, 33)]
GRAIN = 0.005  # metres; under the landmark models' jitter from step to step
OPUS = {"b": "6000", "frame_duration": "60", "application": "voip", "compression_level": "5"}


def pack_landmarks(landmarks: np.ndarray) -> bytes:
    """`[step, track, LANDMARK_SIZE]`, rounded, as differences along each hand and through time."""
    seen = Landmarks(landmarks.copy())
    scale = np.float32(np.median(pixels_per_metre(seen)[seen.presence > 0]) if seen.presence.any() else 1)
    for part in (seen.body_pixels, seen.visibility[..., None], seen.body_metres):
        part[..., UNUSED_POINTS, :] = 0
    whole = Landmarks(np.round(seen.flat / _grains(scale)).astype("<i4"))
    for hands in (whole.hand_pixels, whole.hand_metres):
        hands[..., 1:, :] = np.diff(hands, axis=-2)
    changes = np.diff(whole.flat, axis=0, prepend=np.int32(0)).T.ravel()
    # Small changes of either sign get zeros in their high bytes, and those bytes go together.
    planes = ((changes << 1) ^ (changes >> 31)).view(np.uint8).reshape(-1, 4).T
    return lzma.compress(scale.astype("<f4").tobytes() + planes.tobytes())


def unpack_landmarks(blob: bytes, steps: int) -> np.ndarray:
    content = lzma.decompress(blob)
    folded = np.frombuffer(content, np.uint8, offset=4).reshape(4, -1).T.copy().view("<i4")
    changes = ((folded >> 1) ^ -(folded & 1)).reshape(LANDMARK_SIZE, -1, steps).T
    whole = Landmarks(np.ascontiguousarray(changes.cumsum(0)))
    for hands in (whole.hand_pixels, whole.hand_metres):
        hands[:] = hands.cumsum(-2)
    return (whole.flat * _grains(np.frombuffer(content, "<f4", 1)[0])).astype(np.float32)


def _grains(scale: np.floating) -> np.ndarray:
    grains = Landmarks(np.full(LANDMARK_SIZE, 0.02, np.float32))
    grains.size[:] = 1
    grains.body_pixels[:] = 1.5 * GRAIN * scale
    grains.body_metres[:] = np.multiply(GRAIN, (2, 2, 3))
    grains.visibility[:] = grains.handedness[:] = 0.04
    grains.hand_pixels[:] = 0.8 * GRAIN * scale
    grains.hand_metres[:] = GRAIN
    return grains.flat


def pack_sound(sound: np.ndarray) -> bytes | None:
    """int16 `[step, STEP_SAMPLES]` as an Ogg Opus file, or None for digital silence."""
    if not sound.any():
        return None
    frame = av.AudioFrame.from_ndarray(sound.reshape(1, -1), "s16", "mono")
    frame.sample_rate, frame.pts = SAMPLE_RATE, 0
    file = io.BytesIO()
    with av.open(file, "w", "ogg", container_options={"fflags": "+bitexact"}) as output:
        stream = output.add_stream("libopus", SAMPLE_RATE, layout="mono", options=OPUS)
        output.mux([*stream.encode(frame), *stream.encode()])
    return file.getvalue()


def unpack_sound(blob: bytes | None, steps: int) -> np.ndarray:
    sound = np.zeros((steps, STEP_SAMPLES), np.int16)
    if blob:
        resampler = av.AudioResampler("s16", "mono", SAMPLE_RATE, frame_size=10 * STEP_SAMPLES)
        with av.open(io.BytesIO(blob), "r", "ogg") as opened:
            pieces = [
                piece for frame in (*opened.decode(audio=0), None) for piece in resampler.resample(frame)
            ]
        samples = np.concatenate([piece.to_ndarray()[0] for piece in pieces])[: sound.size]
        sound.ravel()[: len(samples)] = samples
    return sound
