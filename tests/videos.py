"""Writing test videos in the forms that users bring."""

from fractions import Fraction

import av
import numpy as np

FLASH = 1.0  # seconds from the first frame; it lasts one step, and a beep goes with it


def flash_picture(time, size=(64, 48)):
    """Dark but for the flash. The top left corner is always white, to show which way is up."""
    image = np.full((size[1], size[0], 3), 200 if FLASH - 1e-6 <= time < FLASH + 0.19 else 20, np.uint8)
    image[: size[1] // 4, : size[0] // 4] = 255
    return image


def beep(times):
    return 0.5 * np.sin(2 * np.pi * 440 * times) * ((times > FLASH + 0.04) & (times < FLASH + 0.16))


def write(
    path,
    picture=flash_picture,
    times=None,
    *,
    codec="libx264",
    pixels="yuv420p",
    offset=0.0,
    audio="aac",
    sample_rate=48_000,
    layout="mono",
    sound_span=(0, 2),
    rotation=0,
    aspect=None,
    transfer=None,
    options=None,
    container=None,
):
    times = np.arange(60) / 30 if times is None else times
    ticks = 30 if codec == "mpeg4" else 1000
    with av.open(str(path), "w", format=container, container_options=options or {}) as output:
        quiet = {"x265-params": "log-level=none", "preset": "ultrafast"} if codec == "libx265" else {}
        video = output.add_stream(codec, 30, options=quiet) if codec else None
        if video:
            height, width = np.rot90(picture(0), -rotation // 90).shape[:2]
            video.cctx.width, video.cctx.height, video.cctx.pix_fmt = width, height, pixels
            video.cctx.time_base = Fraction(1, ticks)
            if aspect:
                video.cctx.width, video.cctx.sample_aspect_ratio = int(width / aspect), aspect
            if transfer:
                video.cctx.color_trc = transfer
            if rotation:
                video.set_display_rotation(rotation)
        sound = output.add_stream(audio, sample_rate, layout=layout) if audio else None
        for time in times if video else ():
            stored = np.ascontiguousarray(np.rot90(picture(time), -rotation // 90))
            frame = av.VideoFrame.from_ndarray(stored, "rgb24")
            frame.pts, frame.time_base = round((time + offset) * ticks), Fraction(1, ticks)
            output.mux(video.encode(frame))
        if video:
            output.mux(video.encode())
        if sound:
            first, last = (round(edge * sample_rate) for edge in sound_span)
            samples = beep(np.arange(first, last) / sample_rate).astype(np.float32)
            channels = av.AudioLayout(layout).nb_channels
            frame = av.AudioFrame.from_ndarray(np.tile(samples, (channels, 1)), "fltp", layout)
            frame.sample_rate, frame.time_base = sample_rate, Fraction(1, sample_rate)
            frame.pts = first + round(offset * sample_rate)
            output.mux([*sound.encode(frame), *sound.encode()])
    return path
