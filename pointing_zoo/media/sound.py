"""A recording's sound in blocks of one step."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer

from pointing_zoo.clock import SAMPLE_RATE, STEP_SAMPLES
from pointing_zoo.media.container import open_container, timed

DRIFT = 0.03  # seconds by which timestamps may wander before it counts as a gap


def sound_steps(path: Path, origin: float) -> Generator[np.ndarray, None, None]:
    """Yield mono float32 `[STEP_SAMPLES]` blocks from `origin` seconds on, without end.

    Whatever the file does not cover is silence. The file is opened apart from the picture's
    reader, so that memory stays flat however its tracks are interleaved.
    """
    block, start = np.zeros(STEP_SAMPLES, np.float32), 0
    with open_container(path) as container:
        for position, samples in _pieces(_first_decodable(container), origin):
            while position + len(samples) > start:
                first, last = max(position, start), min(position + len(samples), start + len(block))
                if first < last:
                    block[first - start : last - start] = samples[first - position : last - position]
                if last < start + len(block):
                    break
                yield block
                block, start = np.zeros_like(block), start + len(block)
    while True:
        yield block
        block = np.zeros_like(block)


def _first_decodable(container: InputContainer) -> Iterator[av.AudioFrame]:
    streams = [stream for stream in container.streams.audio if stream.codec_context is not None]
    if not streams:
        return
    # Damage to the file is reported by the picture's reader; here it leaves silence.
    with suppress(av.FFmpegError):
        for packet in container.demux(streams[0]):
            with suppress(av.FFmpegError):
                yield from packet.decode()


def _pieces(frames: Iterator[av.AudioFrame], origin: float) -> Iterator[tuple[int, np.ndarray]]:
    """Yield resampled sound, each piece with the index of its first sample."""
    resampler, form, position, expected = None, None, 0, 0.0

    def drain(frame: av.AudioFrame | None) -> Iterator[tuple[int, np.ndarray]]:
        nonlocal position
        pieces: list[av.AudioFrame] = resampler.resample(frame) if resampler else []
        for piece in pieces:
            samples: np.ndarray = piece.to_ndarray().reshape(piece.samples, -1).mean(axis=1)
            yield position, np.nan_to_num(samples).clip(-1, 1)
            position += piece.samples

    for start, end, frame in timed(frames, 0.0):
        shape = (frame.format.name, frame.layout.name, frame.sample_rate)
        if shape != form or abs(start - expected) > DRIFT:
            yield from drain(None)
            # Channels are averaged here: FFmpeg's own downmix changes the level with the layout.
            resampler, form = av.AudioResampler("flt", rate=SAMPLE_RATE), shape
            position, expected = round((start - origin) * SAMPLE_RATE), start
        expected += end - start
        frame.pts = None
        yield from drain(frame)
    yield from drain(None)
