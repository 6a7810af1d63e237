"""Writing pictures and sound as an MP4 that any player opens."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer

from pointing_zoo.clock import RATE, SAMPLE_RATE
from pointing_zoo.storage import replacing

TICKS = 90_000  # a second, in the file's timestamps


@contextmanager
def _writing(path: Path) -> Iterator[OutputContainer]:
    try:
        with replacing(path) as partial, partial.open("wb") as file, av.open(file, "w", "mp4") as output:
            yield output
    except av.FFmpegError as error:  # closing after a failed write fails again, and hides the cause
        raise OSError(f"{path} cannot be written: {error.__context__ or error}") from error


def write_video(
    path: Path,
    frames: Iterable[tuple[float, np.ndarray]],
    sound: Iterator[np.ndarray] | None,
    crf: int = 23,
) -> None:
    """Write `(seconds, RGB image)` pairs, with one block of `sound` for each step they span."""
    frames = iter(frames)
    first = next(frames)
    with _writing(path) as output:
        options = {"crf": str(crf), "preset": "superfast", "threads": "1", "bf": "0"}
        video = output.add_stream("libx264", RATE, options=options)
        assert isinstance(video, av.VideoStream)
        video.cctx.height, video.cctx.width = (side + side % 2 for side in first[1].shape[:2])
        video.cctx.time_base = Fraction(1, TICKS)
        coder = {"aac_coder": "fast"}  # the default never returns from a pure tone after silence
        audio = output.add_stream("aac", SAMPLE_RATE, layout="mono", options=coder) if sound else None
        assert audio is None or isinstance(audio, av.AudioStream)
        steps, last_tick = 0, -1
        for time, image in chain([first], frames):
            picture = av.VideoFrame.from_ndarray(image, "rgb24")
            last_tick = max(round(time * TICKS), last_tick + 1)
            picture.pts, picture.time_base = last_tick, Fraction(1, TICKS)
            output.mux(video.encode(picture))
            while audio and sound and steps <= time * RATE + 1e-6:
                block = av.AudioFrame.from_ndarray(next(sound)[None], "fltp", "mono")
                block.sample_rate, block.pts = SAMPLE_RATE, steps * block.samples
                output.mux(audio.encode(block))
                steps += 1
        output.mux(video.encode())
        if audio:
            output.mux(audio.encode())
