"""A camera, a microphone or a network stream: how it is named, and reading it once."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from threading import Event
from time import monotonic
from typing import Any, NamedTuple

import av

from pointing_zoo.clock import Backlog
from pointing_zoo.errors import MediaError
from pointing_zoo.media.picture import PictureConverter
from pointing_zoo.media.recording import Picture

TIMEOUT = 5.0  # seconds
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


def read_input(
    source: Input, pictures: bool, stopped: Event
) -> Iterator[tuple[float, Picture | av.AudioFrame]]:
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
            frames: list[Any] = []
            with suppress(av.InvalidDataError):  # a stream is joined between key frames
                if packet.stream in audio:
                    frames = packet.decode()
                else:
                    sent = monotonic() if timeless or packet.dts is None else packet.dts * packet.time_base
                    with backlog.working_on(float(sent)):
                        skipping = backlog.seconds > BEHIND or (skipping and not packet.is_keyframe)
                        frames = [] if skipping else packet.decode()
            for frame in frames:
                own = monotonic() if timeless or frame.time is None else frame.time
                shift = monotonic() - own if shift is None else shift
                yield own + shift, frame if isinstance(frame, av.AudioFrame) else partial(to_image, frame)


def _device(drivers: dict[str, tuple[str, str]], name: str) -> Input:
    if sys.platform not in drivers:
        raise MediaError(f"devices cannot be opened on {sys.platform}")
    driver, spelling = drivers[sys.platform]
    return Input(spelling.format(name), driver)
