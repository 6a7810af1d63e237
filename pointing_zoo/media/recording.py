"""A video file as steps of 0.2 s: a picture and its sound."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition

from pointing_zoo.clock import RATE, steps_before
from pointing_zoo.errors import MediaError
from pointing_zoo.media.container import open_container, timed
from pointing_zoo.media.picture import PictureConverter
from pointing_zoo.media.sound import sound_steps

MAX_PIXELS = 120_000_000
MAX_SECONDS = 24 * 3600
MISSING_END = 0.5  # seconds that an intact file may fall short of its header


class Step(NamedTuple):
    image: np.ndarray  # RGB uint8 [height, width, 3], upright: what is on screen at this step
    sound: np.ndarray  # float32 [STEP_SAMPLES], from this step to the next


class Recording:
    """Iterates over a file's steps in constant memory.

    `expected_steps` is the header's figure, known once iteration has begun. `damage` says why
    the steps are not the whole recording; it is final once iteration has ended.
    """

    def __init__(self, path: str | Path, threads: int = 1) -> None:
        self.path = Path(path)
        self.expected_steps: int | None = None
        self.damage: str | None = None
        self._threads = threads

    def __iter__(self) -> Generator[Step, None, None]:
        with closing(self.frames()) as frames:
            origin, *_ = first = next(frames)
            with closing(sound_steps(self.path, origin)) as sounds:
                for image in self._on_clock(chain([first], frames), origin):
                    yield Step(image, next(sounds))

    def frames(self) -> Generator[tuple[float, float, av.VideoFrame], None, None]:
        """Every frame, at least one, with its start and end on the file's own clock."""
        self.damage = None
        with open_container(self.path) as container:
            stream = self._picture_stream(container)
            declared = _declared_length(container, stream)
            self._check_limits(stream.cctx.width * stream.cctx.height, declared or 0.0)
            self.expected_steps = steps_before(declared) if declared else None
            self.to_image = PictureConverter(float(stream.sample_aspect_ratio or 1))
            stream.cctx.thread_type = "AUTO"
            stream.cctx.thread_count = self._threads
            usual_length = 1 / float(stream.guessed_rate or RATE)
            origin = None
            for start, end, frame in timed(self._decode(container, stream, declared), usual_length):
                origin = start if origin is None else origin
                self._check_limits(frame.width * frame.height, end - origin)
                yield start, end, frame
        if origin is None:
            raise MediaError(f"{self.path}: no frame could be decoded")

    def _on_clock(
        self, frames: Iterator[tuple[float, float, av.VideoFrame]], origin: float
    ) -> Iterator[np.ndarray]:
        """Each frame stays on screen until the next. Only those that a step shows are converted."""
        done = 0
        _, end, shown = next(frames)
        for following in chain(frames, [None]):
            due = steps_before(following[0] - origin) if following else steps_before(end - origin) or 1
            if due > done:
                yield from [self.to_image(shown)] * (due - done)
                done = due
            if following:
                _, end, shown = following

    def _decode(
        self, container: InputContainer, stream: av.VideoStream, declared: float | None
    ) -> Iterator[av.VideoFrame]:
        first, last = np.inf, -np.inf
        # Every track is read, because the header's duration is that of the longest.
        for packet in self._packets(container):
            stamp = packet.dts if packet.pts is None else packet.pts
            if stamp is not None and packet.time_base:
                first = min(first, float(stamp * packet.time_base))
                last = max(last, float((stamp + (packet.duration or 0)) * packet.time_base))
            if packet.stream_index == stream.index:
                yield from self._decode_packet(stream, packet)
        yield from self._decode_packet(stream, None)
        # Some containers count their duration from zero, others from the first frame.
        reached = last - min(first, 0.0) if container.format.name != "mpegts" else last - first
        if declared and reached < declared - MISSING_END:
            self.damage = f"the file is cut off at {max(reached, 0):.1f} s of {declared:.1f} s"

    def _packets(self, container: InputContainer) -> Iterator[av.Packet]:
        try:
            yield from (packet for packet in container.demux() if packet.size)
        except av.FFmpegError as error:
            self.damage = f"the file cannot be read to its end ({error.strerror})"

    def _decode_packet(self, stream: av.VideoStream, packet: av.Packet | None) -> list[av.VideoFrame]:
        try:
            frames = stream.decode(packet)
        except av.FFmpegError:
            self.damage = "some frames cannot be decoded"
            return []
        if (packet is not None and packet.is_corrupt) or any(frame.is_corrupt for frame in frames):
            self.damage = "some frames are damaged or cut off"
        return frames

    def _picture_stream(self, container: InputContainer) -> av.VideoStream:
        streams = [s for s in container.streams.video if Disposition.attached_pic not in s.disposition]
        if not streams:
            content = "only sound" if container.streams.audio else "no picture"
            raise MediaError(f"{self.path}: the file has {content}; a video is needed")
        for stream in streams:
            if stream.codec_context is not None:
                return stream
        raise MediaError(f"{self.path}: there is no decoder for its video format")

    def _check_limits(self, pixels: int, seconds: float) -> None:
        if pixels > MAX_PIXELS:
            raise MediaError(f"{self.path}: the picture is over {MAX_PIXELS // 10**6} megapixels")
        if seconds > MAX_SECONDS:
            raise MediaError(f"{self.path}: the recording is over {MAX_SECONDS // 3600} hours long")


def _declared_length(container: InputContainer, stream: av.VideoStream) -> float | None:
    if container.format.name == "avi" and stream.frames and stream.time_base:
        # FFmpeg shortens a cut AVI's duration to fit; the header's frame count stays.
        return float(stream.frames * stream.time_base)
    return container.duration / av.time_base if container.duration else None
