"""Opening a local media file, and reading its frames with steady times."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import av
from av.container import InputContainer

from pointing_zoo.errors import MediaError

Frame = TypeVar("Frame", av.VideoFrame, av.AudioFrame)

# FFmpeg draws text files as pictures, and follows lists to other files.
NOT_RECORDINGS = {"tty", "bin", "adf", "idf", "xbin", "hls", "dash", "concat", "sdp"}
CLOCK_RESET = 1.0  # seconds backwards that mean a new clock, not reordered frames


@contextmanager
def open_container(path: Path) -> Iterator[InputContainer]:
    """Open `path` and nothing else: FFmpeg gets a handle, and no protocol to follow links with."""
    try:
        if path.is_dir():
            raise MediaError(f"{path}: this is a folder, and no video was found to read")
        if path.exists() and not path.is_file():
            raise MediaError(f"{path}: this is a pipe or a device; a file is needed")
        with path.open("rb") as file:
            if not file.peek(1):
                raise MediaError(f"{path}: the file is empty")
            options = {"protocol_whitelist": "none"}
            with av.open(file, "r", container_options=options) as opened:
                if opened.format.name in NOT_RECORDINGS:
                    raise MediaError(f"{path}: this is text or a playlist, not a video")
                yield opened
    except av.FFmpegError as error:
        raise MediaError(
            f"{path}: not a readable video; it is damaged, a playlist or another kind of file"
            f" ({error.strerror})"
        ) from error
    except OSError as error:
        raise MediaError(f"{path}: {error.strerror}") from error


def timed(frames: Iterable[Frame], usual_length: float) -> Iterator[tuple[float, float, Frame]]:
    """Yield each frame with its start and end in seconds.

    A frame without a timestamp follows the one before, and so does one whose clock starts
    again, as in recordings joined end to end.
    """
    end: float | None = None
    shift = 0.0
    for frame in frames:
        start = (end or 0.0) if frame.time is None else frame.time + shift
        if end is not None and start < end - max(CLOCK_RESET, 2 * usual_length):
            shift, start = shift + end - start, end
        if isinstance(frame, av.AudioFrame):
            length = frame.samples / frame.sample_rate
        else:
            length = float(frame.duration * frame.time_base) if frame.time_base else 0.0
        end = start + (length or usual_length)
        yield start, end, frame
