"""Finding the stretches of sound that may be speech. Whisper invents words for the rest."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from pointing_zoo.clock import RATE, SAMPLE_RATE

LONGEST, MARGIN = 29 * RATE, 3  # steps; Whisper reads 30 s at once
FRAME = 640  # samples: a few periods of the lowest voice
PITCHES = slice(SAMPLE_RATE // 500, SAMPLE_RATE // 70)  # as periods, in samples
PERIODIC, AUDIBLE, ABOVE_FLOOR, LEAST_FRAMES = 0.45, 1e-4, 2.0, 4


def voiced_stretches(steps: Iterable[np.ndarray]) -> Iterator[tuple[int, np.ndarray]]:
    """Each stretch's first step and its samples. A long recording is cut where it is quietest."""
    steps, first, held = iter(steps), 0, list[np.ndarray]()
    while held := held + list(islice(steps, LONGEST - len(held))):
        sound, stop = np.array(held), len(held)
        if stop == LONGEST:
            stop = LONGEST // 2 + int(sound[LONGEST // 2 :].std(1).argmin())
        voiced = _voiced_frames(sound)[:stop]
        if voiced.sum() >= LEAST_FRAMES:
            speaking = np.flatnonzero(voiced.any(1))
            start = max(int(speaking[0]) - MARGIN, 0)
            yield first + start, sound[start : min(speaking[-1] + 1 + MARGIN, stop)].ravel()
        first, held = first + stop, held[stop:]


def _voiced_frames(sound: np.ndarray) -> np.ndarray:
    """`[step, frame]`: it has a pitch, and stands out. A hum has a pitch too, but never stops."""
    frames = np.diff(sound, axis=1, prepend=sound[:, :1]) + 0.2 * sound  # rumble would pass for a pitch
    frames = frames.reshape(len(sound), -1, FRAME)
    frames = frames - frames.mean(-1, keepdims=True)
    likeness = np.fft.irfft(abs(np.fft.rfft(frames, 2 * FRAME)) ** 2)[..., :FRAME] / np.arange(FRAME, 0, -1)
    level = frames.std(-1)
    periodic = likeness[..., PITCHES].max(-1) > PERIODIC * likeness[..., 0]
    heard = level[level > 0]
    floor = np.percentile(heard, 5) if heard.size else 0
    return periodic & (level > max(AUDIBLE, ABOVE_FLOOR * floor))
