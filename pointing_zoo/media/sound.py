"""Sound of any form, in blocks of one step."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain, count
from pathlib import Path

import av
import numpy as np

from pointing_zoo.clock import RATE, SAMPLE_RATE, STEP_SAMPLES
from pointing_zoo.media.container import open_container, timed

DRIFT = 0.03  # seconds by which timestamps may wander before it counts as a gap

TimedSound = tuple[float, av.AudioFrame]


class Sound:
    """Takes frames with their times, and gives mono 16 kHz blocks. What no frame covers is silence."""

    def __init__(self) -> None:
        self._pieces: deque[tuple[int, np.ndarray]] = deque()  # each with the index of its first sample
        self._resampler: av.AudioResampler | None = None
        self._form: tuple[str, str, int] | None = None
        self._position, self._expected = 0, 0.0

    @property
    def end(self) -> float:
        """The time that the last frame reached."""
        return self._position / SAMPLE_RATE if self._resampler else -np.inf

    def add(self, start: float, frame: av.AudioFrame) -> None:
        form = (frame.format.name, frame.layout.name, frame.sample_rate)
        if form != self._form or abs(start - self._expected) > DRIFT:
            self.flush()
            # Channels are averaged here: FFmpeg's own downmix changes the level with the layout.
            self._resampler, self._form = av.AudioResampler("flt", rate=SAMPLE_RATE), form
            self._position, self._expected = round(start * SAMPLE_RATE), start
            while self._pieces and self._pieces[-1][0] >= self._position:  # the clock went back
                self._pieces.pop()
        self._expected += frame.samples / frame.sample_rate
        frame.pts = None
        self._resample(frame)

    def flush(self) -> None:
        if self._form:
            self._resample(None)
        self._form = None

    def block(self, start: float) -> np.ndarray:
        """float32 `[STEP_SAMPLES]` from `start` seconds on."""
        block, first = np.zeros(STEP_SAMPLES, np.float32), round(start * SAMPLE_RATE)
        for position, samples in self._pieces:
            if position >= first + STEP_SAMPLES:
                break
            part = samples[max(first - position, 0) : first + STEP_SAMPLES - position]
            block[max(position - first, 0) :][: len(part)] = part
        return np.nan_to_num(block, copy=False).clip(-1, 1)

    def forget(self, before: float) -> None:
        while self._pieces and self._pieces[0][0] + len(self._pieces[0][1]) <= before * SAMPLE_RATE:
            self._pieces.popleft()

    def _resample(self, frame: av.AudioFrame | None) -> None:
        assert self._resampler
        for piece in self._resampler.resample(frame):
            samples = piece.to_ndarray().reshape(piece.samples, -1)
            channels = samples.shape[1]
            self._pieces.append((self._position, samples @ np.full(channels, 1 / channels, np.float32)))
            self._position += piece.samples


def sound_steps(frames: Iterable[TimedSound], origin: float) -> Iterator[np.ndarray]:
    """Yield each step's block from `origin` seconds on, until the sound ends."""
    sound, frames = Sound(), iter(frames)
    for step in count():
        start = origin + step / RATE
        while sound.end < start + 1 / RATE:
            sound.forget(start)
            if (following := next(frames, None)) is None:
                sound.flush()
                break
            sound.add(*following)
        if sound.end <= start:
            return
        yield sound.block(start)


def then_silence(blocks: Iterator[np.ndarray]) -> Iterator[np.ndarray]:
    return chain(blocks, (np.zeros(STEP_SAMPLES, np.float32) for _ in count()))


def file_sound(path: Path) -> Generator[TimedSound, None, None]:
    """The first track that can be decoded.

    The file is opened apart from the picture's reader, so that memory stays flat however its
    tracks are interleaved.
    """
    with open_container(path) as container, closing(_first_decodable(container)) as frames:
        for start, _, frame in timed(frames, 0.0):
            yield start, frame


def _first_decodable(container: av.container.InputContainer) -> Generator[av.AudioFrame, None, None]:
    streams = [stream for stream in container.streams.audio if stream.codec_context is not None]
    if not streams:
        return
    # Damage to the file is reported by the picture's reader; here it leaves silence.
    with suppress(av.FFmpegError):
        for packet in container.demux(streams[0]):
            with suppress(av.FFmpegError):
                yield from packet.decode()
