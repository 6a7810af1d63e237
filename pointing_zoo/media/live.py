"""Sources for a stream: a camera and microphone, a network address, or a recording."""

import heapq
import logging
import re
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import chain
from operator import itemgetter
from queue import Empty, Full, Queue
from threading import Event, Thread
from time import monotonic
from typing import NamedTuple

import av

from pointing_zoo.clock import RATE, Backlog
from pointing_zoo.errors import MediaError
from pointing_zoo.media.picture import PictureConverter
from pointing_zoo.media.recording import Picture, Recording

# A picture or sound with its time; or None, when nothing has come for a while.
Arrival = tuple[float, Picture | av.AudioFrame] | None

TIMEOUT, RETRY = 5.0, 1.0  # seconds
BEHIND = 0.5  # seconds of decoding left to do, from which packets are skipped up to a key frame
PROTOCOLS = "http,https,rtmp,rtmps,rtp,rtsp,rtsps,srt,tcp,tls,udp,crypto"
# FFmpeg's drivers, and how each spells a device.
CAMERAS = {"linux": ("v4l2", "{}"), "darwin": ("avfoundation", "{}:none"), "win32": ("dshow", "video={}")}
MICROPHONES = {"linux": ("alsa", "{}"), "darwin": ("avfoundation", "none:{}"), "win32": ("dshow", "audio={}")}


class Input(NamedTuple):
    address: str
    driver: str | None = None

    def __str__(self) -> str:
        return re.sub(r"(?<=://)[^/]*@|\?.*", "", self.address)  # without passwords and tokens


def live_input(source: str) -> Input | None:
    """None for a file."""
    if source.startswith("/dev/video"):
        source = f"camera:{source}"
    if camera := re.fullmatch(r"camera(?::(.+))?", source):
        name = camera[1] or "0"
        return _device(CAMERAS, f"/dev/video{name}" if name.isdigit() and sys.platform == "linux" else name)
    if scheme := re.match(r"(\w+)://", source):
        if scheme[1].lower() not in PROTOCOLS.split(","):
            raise MediaError(f"{scheme[0]} streams are not read; use one of {PROTOCOLS}")
        return Input(scheme[0].lower() + source[scheme.end() :])
    return None


def microphone(name: str) -> Input:
    return _device(MICROPHONES, name)


def replay(recording: Recording) -> Generator[Arrival, None, None]:
    """In the order in which devices would give it, with times from the first frame."""
    with closing(recording.frames()) as frames, closing(recording.sound()) as sound:
        first = next(frames)
        heard = ((start + block.samples / block.sample_rate, start, block) for start, block in sound)
        shown = ((frame.start, frame.start, frame.picture) for frame in chain([first], frames))
        for _, start, item in heapq.merge(heard, shown, key=itemgetter(0)):
            yield start - first.start, item


def receive(inputs: list[Input]) -> Generator[Arrival, None, None]:
    """Without end, with times from the first arrival. An input that has worked once is reconnected."""
    arrivals, stopped, origin = Queue[Arrival | Exception](30), Event(), None
    readers = [
        Thread(target=_keep_reading, args=(each, each is inputs[0], arrivals, stopped), daemon=True)
        for each in inputs
    ]
    for reader in readers:
        reader.start()
    try:
        while True:
            try:
                arrival = arrivals.get(timeout=1 / RATE)
            except Empty:
                arrival = None
            if isinstance(arrival, Exception):
                raise arrival
            if arrival and origin is None:
                origin = arrival[0]
            yield arrival and (arrival[0] - (origin or 0), arrival[1])
    finally:
        stopped.set()
        for reader in readers:
            reader.join(RETRY)


def _device(drivers: dict[str, tuple[str, str]], name: str) -> Input:
    if sys.platform not in drivers:
        raise MediaError(f"devices cannot be opened on {sys.platform}")
    driver, spelling = drivers[sys.platform]
    return Input(spelling.format(name), driver)


def _keep_reading(
    source: Input, pictures: bool, arrivals: Queue[Arrival | Exception], stopped: Event
) -> None:
    def put(item: Arrival | Exception) -> None:
        while not stopped.is_set():
            with suppress(Full):
                return arrivals.put(item, timeout=1 / RATE)
        return None

    worked = lost = False
    while not stopped.is_set():
        try:
            for arrival in _read(source, pictures, stopped):
                worked, lost = True, False
                put(arrival)
            cause = "it ended"
        except (av.FFmpegError, OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
        if not worked:
            return put(MediaError(f"{source}: cannot be opened ({cause})"))
        if not lost and not stopped.is_set():
            logging.getLogger(__name__).warning("%s is lost (%s); reconnecting", source, cause)
        lost = True
        stopped.wait(RETRY)
    return None


def _read(source: Input, pictures: bool, stopped: Event) -> Iterator[Arrival]:
    """Times are on this machine's clock, so that they go on after a loss and agree between devices."""
    options = {"protocol_whitelist": PROTOCOLS, "rtsp_transport": "tcp", "analyzeduration": "500000"}
    if source.driver == "avfoundation":
        options["framerate"] = "30"  # few cameras have its default of 29.97
    with av.open(source.address, "r", source.driver, container_options=options, timeout=TIMEOUT) as opened:
        video = [each for each in opened.streams.video if each.codec_context][:1]
        if pictures and not video:
            raise ValueError("it has no picture")
        to_image = PictureConverter(float((video and video[0].sample_aspect_ratio) or 1))
        audio = [each for each in opened.streams.audio if each.codec_context][:1]
        backlog, skipping, shift = Backlog(), False, None
        for packet in opened.demux([*video, *audio]):
            if stopped.is_set():
                return
            # A bare run of JPEG pictures has no times but those that FFmpeg makes up.
            timeless = opened.format.name in ("mpjpeg", "mjpeg", "jpeg_pipe", "h264", "hevc")
            frames = []
            with suppress(av.InvalidDataError):  # a stream is joined between key frames
                if packet.stream.type == "audio":
                    frames = packet.decode()
                else:
                    stamp = packet.dts is not None and packet.time_base and not timeless
                    with backlog.working_on(float(packet.dts * packet.time_base) if stamp else monotonic()):
                        skipping = backlog.seconds > BEHIND or (skipping and not packet.is_keyframe)
                        frames = [] if skipping else packet.decode()
            for frame in frames:
                own = monotonic() if timeless or frame.time is None else frame.time
                shift = monotonic() - own if shift is None else shift
                yield own + shift, frame if isinstance(frame, av.AudioFrame) else partial(to_image, frame)
