"""Which files a user means."""

import glob
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from unicodedata import normalize

SUFFIX = re.compile(
    r"\.(3g[p2]|asf|avi|dv|flv|gif|m2ts|m4v|mjpe?g|mkv|mo[dv]|mp4|mpe?g|mts|mxf|ogv|qt|ts|vob|webm|wmv"
    r"|bmp|jpe?g|png|tiff?|webp)",
    re.IGNORECASE,
)
PLOT, OVERLAY = ".pointing.png", ".pointing.mp4"


def media_files(folder: Path) -> list[Path]:
    """The videos and photographs at any depth, without hidden files and our own pictures."""
    return sorted(
        path
        for path in folder.rglob("*")
        if SUFFIX.fullmatch(path.suffix)
        and not path.is_dir()
        and not path.name.endswith((PLOT, OVERLAY))
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def expand(arguments: Iterable[str]) -> Iterator[str]:
    """Folders and patterns become their files. What matches nothing stays, to be reported."""
    for argument in arguments:
        # Windows' shell leaves patterns to the program.
        matches = [] if Path(argument).exists() else sorted(glob.glob(argument))  # noqa: PTH207
        for match in matches or [argument]:
            path = Path(match)
            if path.is_dir():
                yield from map(str, media_files(path) or [path])
            elif not (path.name.startswith("._") and _is_mac_sidecar(path)):
                yield match


def _is_mac_sidecar(path: Path) -> bool:
    return path.with_name(path.name.removeprefix("._") or "_").exists()


def output_stems(files: list[str]) -> list[str]:
    """A name for each file's pictures, unlike the others even where case does not count."""
    stems, uses = [], Counter[str]()
    for file in files:
        name = Path(file).name
        uses[key := normalize("NFC", name).casefold()] += 1
        stems.append(name if uses[key] == 1 else f"{name}.{uses[key]}")
    return stems
