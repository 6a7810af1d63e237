"""A video file or a photograph, as a recording."""

from collections import deque
from collections.abc import Generator, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import chain

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition

from pointing_zoo.clock import RATE, steps_before
from pointing_zoo.errors import MediaError
from pointing_zoo.media.container import open_container, timed
from pointing_zoo.media.picture import PictureConverter
from pointing_zoo.media.recording import Frame, Recording
from pointing_zoo.media.sound import TimedSound, file_sound

SMALL = 1_000_000  # pixels; up to it, threads cost the decoder more than they give
MOST_REORDERED = 16  # frames; the longest run of B-frames that encoders write
MISSING_END = 0.5  # seconds that an intact file may fall short of its header


class Video(Recording):
    def sound(self) -> Generator[TimedSound, None, None]:
        return file_sound(self.path)

    def _frames(self) -> Generator[Frame, None, None]:
        with open_container(self.path) as container:
            stream = self._picture_stream(container)
            declared = _declared_length(container, stream)
            self.check_limits(stream.cctx.width * stream.cctx.height, declared or 0.0)
            self.expected_steps = steps_before(declared) if declared else None
            to_image = PictureConverter(float(stream.sample_aspect_ratio or 1))
            stream.cctx.thread_type = "AUTO"
            stream.cctx.thread_count = self.threads if stream.cctx.width * stream.cctx.height > SMALL else 1
            usual_length = 1 / float(stream.guessed_rate or RATE)
            frames = self._decode(container, stream, declared)
            if container.format.name == "avi" and stream.cctx.has_b_frames:
                frames = _with_rising_times(frames)
            for start, end, frame in timed(frames, usual_length):
                self.check_limits(frame.width * frame.height)
                yield Frame(start, end, partial(to_image, frame))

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


def _with_rising_times(frames: Iterator[av.VideoFrame]) -> Iterator[av.VideoFrame]:
    """AVI stamps frames in the order of storage, so B-frames come out rightly ordered but wrongly timed."""
    held, stamps = deque[av.VideoFrame](), list[int]()
    for frame in chain(frames, [None]):
        if frame is not None:
            held.append(frame)
            if frame.pts is not None:
                heappush(stamps, frame.pts)
        while len(held) > (0 if frame is None else MOST_REORDERED):
            if held[0].pts is not None:
                held[0].pts = heappop(stamps)
            yield held.popleft()


def _declared_length(container: InputContainer, stream: av.VideoStream) -> float | None:
    if container.format.name == "avi" and stream.frames and stream.time_base:
        # FFmpeg shortens a cut AVI's duration to fit; the header's frame count stays.
        return float(stream.frames * stream.time_base)
    return container.duration / av.time_base if container.duration else None
