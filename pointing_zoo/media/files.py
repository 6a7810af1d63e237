"""Which files a user means."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path

SUFFIX = re.compile(
    r"\.(3g[p2]|asf|avi|dv|flv|gif|m2ts|m4v|mjpe?g|mkv|mo[dv]|mp4|mpe?g|mts|mxf|ogv|qt|ts|vob|webm|wmv"
    r"|bmp|jpe?g|png|tiff?|webp|bag|db3|mcap)",
    re.IGNORECASE,
)
BAG_FILES = (".bag", ".db3", ".mcap")
PLOT, OVERLAY = ".pointing.png", ".pointing.mp4"


def visible_files(folder: Path) -> list[Path]:
    """The files at any depth, without hidden ones and those in hidden folders."""
    paths = (path for path in folder.rglob("*") if not path.is_dir())
    return sorted(
        path for path in paths if not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def media_files(folder: Path) -> list[Path]:
    """The videos, photographs and bags, without our own pictures. A ROS 2 bag is its whole folder."""
    media = (path for path in visible_files(folder) if SUFFIX.fullmatch(path.suffix))
    whole = (path.parent if is_bag(path) and is_bag(path.parent) else path for path in media)
    return [path for path in dict.fromkeys(whole) if not path.name.endswith((PLOT, OVERLAY))]


def is_bag(path: Path) -> bool:
    if not path.is_dir():
        return path.suffix.lower() in BAG_FILES
    metadata = path / "metadata.yaml"
    return metadata.is_file() and b"rosbag2_bagfile_information" in metadata.read_bytes()


def expand(arguments: Iterable[str]) -> Iterator[str]:
    """Folders and patterns become their files. What matches nothing stays, to be reported."""
    for argument in arguments:
        # Windows' shell leaves patterns to the program.
        matches = [] if Path(argument).exists() else sorted(glob.glob(argument))  # noqa: PTH207
        for match in matches or [argument]:
            path = Path(match)
            if path.is_dir() and not is_bag(path):
                yield from map(str, media_files(path) or [path])
            elif not (path.name.startswith("._") and _is_mac_sidecar(path)):
                yield match


def _is_mac_sidecar(path: Path) -> bool:
    return path.with_name(path.name.removeprefix("._") or "_").exists()


def output_places(files: list[str]) -> list[Path]:
    """Each file's path from the folder that holds them all, so that namesakes stay apart."""
    paths = [Path(os.path.abspath(file)).parts[1:] for file in files]  # noqa: PTH100 (links are not followed)
    levels = zip(*(parts[:-1] for parts in paths), strict=False)
    shared = sum(1 for _ in takewhile(lambda names: len(set(names)) == 1, levels))
    return [Path(*parts[shared:]) for parts in paths]
