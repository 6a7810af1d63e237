"""Pictures and sound from `sensor_msgs` and `audio_common_msgs`."""

import io
from collections.abc import Callable
from functools import cache
from typing import Any

import av
import numpy as np
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from pointing_zoo.media.picture import PictureConverter

# ROS's encodings, each with FFmpeg's name for it and the bytes of a pixel.
ENCODINGS = {
    "rgb8": ("rgb24", 3),
    "rgba8": ("rgba", 4),
    "bgra8": ("bgra", 4),
    "mono16": ("gray16le", 2),
    **dict.fromkeys(("bgr8", "8uc3"), ("bgr24", 3)),
    **dict.fromkeys(("mono8", "8uc1"), ("gray", 1)),
    **dict.fromkeys(("yuv422", "uyvy"), ("uyvy422", 2)),
    **dict.fromkeys(("yuv422_yuy2", "yuyv"), ("yuyv422", 2)),
    **{name: (name, 1) for name in ("bayer_rggb8", "bayer_bggr8", "bayer_gbrg8", "bayer_grbg8")},
}
# Older ROS 2 bags do not carry their messages' definitions.
AUDIO_MESSAGES = {
    "AudioData": "uint8[] data",
    "AudioDataStamped": "std_msgs/Header header\naudio_common_msgs/AudioData audio",
    "AudioInfo": "uint8 channels\nuint32 sample_rate\nstring sample_format\n"
    "uint32 bitrate\nstring coding_format",
}


@cache
def known_types() -> Typestore:
    store = get_typestore(Stores.ROS2_HUMBLE)
    for name, fields in AUDIO_MESSAGES.items():
        store.register(get_types_from_msg(fields, f"audio_common_msgs/msg/{name}"))
    return store


def image(message: Any, check_pixels: Callable[[int], None] = lambda _: None) -> np.ndarray:
    """RGB uint8 `[height, width, 3]`, from an `Image` or a `CompressedImage`."""
    content = np.frombuffer(message.data, np.uint8)
    if hasattr(message, "format"):
        kind = "png_pipe" if content[:4].tobytes() == b"\x89PNG" else "jpeg_pipe"
        with av.open(io.BytesIO(content.tobytes()), "r", kind) as opened:
            stream = opened.streams.video[0]
            check_pixels(stream.cctx.width * stream.cctx.height)
            frame = next(opened.decode(stream), None)
        if frame is None:
            raise ValueError(f"its format is {message.format!r}; JPEG or PNG is needed")
        return PictureConverter(1.0)(frame)
    if message.encoding.lower() not in ENCODINGS:
        raise ValueError(f"its encoding is {message.encoding}; use one of {', '.join(ENCODINGS)}")
    check_pixels(message.width * message.height)
    form, size = ENCODINGS[message.encoding.lower()]
    rows = content.reshape(message.height, message.step)[:, : message.width * size]
    frame = av.VideoFrame(
        message.width, message.height, form.replace("16le", "16be") if message.is_bigendian else form
    )
    plane = np.frombuffer(frame.planes[0], np.uint8).reshape(message.height, -1)  # type: ignore[call-overload]
    plane[:, : message.width * size] = rows
    return PictureConverter(1.0)(frame)


class SoundDecoder:
    """Decodes `AudioData` as an `AudioInfo` says. Without one it is MP3, as `audio_capture` sends."""

    def __init__(self, info: Any) -> None:
        coding = info.coding_format.lower() if info else "mp3"
        self._raw = coding in ("wave", "wav", "raw", "pcm")
        name = f"pcm_{info.sample_format.lower()}" if self._raw else coding
        if name not in av.codecs_available or av.Codec(name).type != "audio":
            raise ValueError(f"its sound is {name}, which cannot be decoded")
        codec = av.CodecContext.create(name, "r")
        assert isinstance(codec, av.AudioCodecContext)
        if self._raw:
            codec.sample_rate, codec.layout = info.sample_rate, av.AudioLayout(f"{info.channels} channels")
        self._codec = codec

    def __call__(self, content: bytes) -> list[av.AudioFrame]:
        if self._raw and content.startswith(b"RIFF"):  # a WAV header opens the stream
            content = content.partition(b"data")[2][4:]
        frames = []
        for packet in ([av.Packet(content)] if self._raw else self._codec.parse(content)) if content else ():
            try:
                frames += self._codec.decode(packet)
            except av.InvalidDataError:  # a recording starts in the middle of the stream
                continue
        return frames
