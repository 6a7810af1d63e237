"""The right reader for a path."""

from pathlib import Path

from pointing_zoo.media.files import is_bag
from pointing_zoo.media.recording import Recording
from pointing_zoo.media.video import Video


def open_recording(path: str | Path, threads: int = 1) -> Recording:
    if is_bag(Path(path)):
        from pointing_zoo.media.bag import Bag  # rosbags is slow to import

        return Bag(path)
    return Video(path, threads)
