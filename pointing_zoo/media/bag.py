"""A ROS 1 or ROS 2 bag, as a recording."""

import os
import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import av
import numpy as np
from rosbags.highlevel import AnyReader
from rosbags.interfaces import Connection

from pointing_zoo.clock import steps_before
from pointing_zoo.errors import MediaError
from pointing_zoo.media import ros_messages
from pointing_zoo.media.recording import Frame, Recording
from pointing_zoo.media.sound import TimedSound

TOPICS = "POINTING_ZOO_TOPICS"
PICTURES, SOUNDS = ("Image", "CompressedImage"), ("AudioDataStamped", "AudioData")
NOT_COLOUR = re.compile(r"depth|disparity|infra|/ir(/|_|$)", re.IGNORECASE)
SAME_CLOCK = 2.0  # seconds between a stamp and its recording, beyond which the stamp is another clock's
LATE_SOUND = 0.5  # seconds by which unstamped sound may lag before it counts as a gap


class Bag(Recording):
    def __init__(self, path: str | Path) -> None:
        super().__init__(path)
        self.selection = os.environ.get(TOPICS, "")

    def _frames(self) -> Generator[Frame, None, None]:
        with self._open() as reader:
            camera = self._topic(reader, PICTURES)
            if not camera:
                topics = ", ".join(sorted(reader.topics)) or "none"
                raise MediaError(f"{self.path}: the bag has no colour or grey images; its topics: {topics}")
            self.check_limits(seconds=reader.duration / 1e9)
            self.expected_steps = steps_before(reader.duration / 1e9)
            length = 0.0
            for (start, message), following in pairwise(chain(_messages(reader, camera), [(None, None)])):
                assert start is not None
                length = length if following[0] is None else following[0] - start
                yield Frame(start, start + length, partial(self._image, message))

    def sound(self) -> Generator[TimedSound, None, None]:
        with self._open() as reader:
            if not (microphone := self._topic(reader, SOUNDS)):
                return
            infos = [each for each in reader.connections if each.msgtype.endswith("/AudioInfo")]
            infos.sort(
                key=lambda each: each.topic.rpartition("/")[0] != microphone[0].topic.rpartition("/")[0]
            )
            info = next((message for _, message in _messages(reader, infos[:1])), None) if infos else None
            decoder, expected = ros_messages.SoundDecoder(info), -np.inf
            for time, message in _messages(reader, microphone):
                stamped = hasattr(message, "audio")
                frames = decoder((message.audio if stamped else message).data.tobytes())
                lengths = [frame.samples / frame.sample_rate for frame in frames]
                # Without a stamp, sound ends when it was recorded. Either time jitters; samples do not.
                start = time if stamped else time - sum(lengths)
                expected = start if frames and abs(start - expected) > LATE_SOUND else expected
                for frame, length in zip(frames, lengths, strict=True):
                    yield expected, frame
                    expected += length

    def _image(self, message: Any) -> np.ndarray:
        try:
            return ros_messages.image(message, self.check_limits)
        except (ValueError, av.FFmpegError) as error:
            raise MediaError(f"{self.path}: an image cannot be read: {error}") from error

    @contextmanager
    def _open(self) -> Iterator[AnyReader]:
        try:
            with AnyReader([self.path], default_typestore=ros_messages.known_types()) as reader:
                yield reader
        except MediaError:
            raise
        except Exception as error:  # on damage, rosbags raises nearly anything
            raise MediaError(f"{self.path}: not a readable bag ({' '.join(str(error).split())})") from error

    def _topic(self, reader: AnyReader, kinds: tuple[str, ...]) -> list[Connection]:
        """The connections of the chosen topic, or of the only device. `kinds` come best first."""
        fitting = [each for each in reader.connections if each.msgcount and Path(each.msgtype).name in kinds]
        fitting.sort(key=lambda each: kinds.index(Path(each.msgtype).name))
        named = {name.strip().lstrip("/") for name in self.selection.split(",")} - {""}
        if unknown := named - {topic.lstrip("/") for topic in reader.topics}:
            raise MediaError(f"{self.path}: the bag has no topic /{min(unknown)}, which {TOPICS} names")
        chosen = [each for each in fitting if each.topic.lstrip("/") in named]
        chosen = chosen or [each for each in fitting if not NOT_COLOUR.search(each.topic)]
        if len({re.sub(r"(/compressed|_stamped)$", "", each.topic) for each in chosen}) > 1:
            topics = ", ".join(sorted({each.topic for each in chosen}))
            raise MediaError(f"{self.path}: set {TOPICS} to one of {topics}")
        return [each for each in chosen if each.topic == chosen[0].topic]


def _messages(reader: AnyReader, connections: list[Connection]) -> Iterator[tuple[float, Any]]:
    """Seconds from the bag's start: a message's own stamp if it is on the recorder's clock."""
    origin = reader.start_time
    for connection, recorded, content in reader.messages(connections):
        message: Any = reader.deserialize(content, connection.msgtype)
        header = getattr(message, "header", None)
        stamp = header.stamp.sec * 10**9 + header.stamp.nanosec if header else 0
        own = stamp and abs(stamp - recorded) < SAME_CLOCK * 1e9
        yield ((stamp if own else recorded) - origin) / 1e9, message
