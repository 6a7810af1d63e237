"""Reading `labels.csv` as people and spreadsheets save it."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from unicodedata import normalize

from charset_normalizer import from_bytes

from pointing_zoo.errors import LabelError
from pointing_zoo.features.landmarks import ARMS
from pointing_zoo.media.files import media_files

MAX_BYTES = 50_000_000
REQUIRED = ("file", "start", "end")
SPLITS = {"train": "train", "validation": "validation", "val": "validation", "test": "test", "": ""}
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp932", "cp1252"]
TIME = re.compile(r"(?:(?:(\d+):)?(\d+):)?(\d+[.,]?\d*|[.,]\d+) ?(?:s|sec)?")


class Row(NamedTuple):
    video: Path
    span: tuple[float, float] | None  # seconds; None says that the video has no pointing
    arm: str | None
    person: str
    split: str
    condition: str


def read_table(path: Path) -> list[Row]:
    """Every row, with its video found in the table's folder."""
    if path.stat().st_size > MAX_BYTES:
        raise LabelError(f"{path} is over {MAX_BYTES // 10**6} MB")
    text = from_bytes(path.read_bytes(), cp_isolation=ENCODINGS).best()
    if text is None:
        raise LabelError(f"{path} is not text in a known encoding; save it as CSV in UTF-8")
    videos, rows = _videos_by_name(path.parent), []
    line = 0
    try:
        for line, cells in _records(str(text)):  # noqa: B007 (the handler names the line)
            rows.append(_row(cells, videos))
    except (ValueError, csv.Error) as error:
        raise LabelError(f"{path}{f', line {line}' if line else ''}: {error}") from error
    if not rows:
        raise LabelError(f"{path} has no rows under its header")
    return rows


def _records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The header is the first line that some separator cuts into the required columns."""
    lines = io.StringIO(text, newline=None).readlines()
    for skipped, line in enumerate(lines[:100]):
        for separator in ",;\t|":
            header = [
                _plain(cell)
                for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            ]
            header = [re.sub(r"\s*\((s|sec|seconds)\)$", "", name) for name in header]
            if set(REQUIRED) <= set(header):
                reader = csv.reader(lines[skipped + 1 :], delimiter=separator, skipinitialspace=True)
                for cells in reader:
                    cells = [cell.strip() for cell in cells]
                    if any(cells) and [_plain(cell) for cell in cells] != header:
                        yield skipped + 1 + reader.line_num, _named(header, cells)
                return
    raise ValueError(f"no header with the columns {', '.join(REQUIRED)} was found")


def _named(header: list[str], cells: list[str]) -> dict[str, str]:
    if twice := [name for name in (*REQUIRED, "person", "arm", "split") if header.count(name) > 1]:
        raise ValueError(f"two columns are called {twice[0]}")
    if any(cells[len(header) :]):
        raise ValueError(
            f"the row {cells} has more cells than the header; is there a decimal comma without quotes?"
        )
    return defaultdict(str, zip(header, cells, strict=False))


def _row(cells: dict[str, str], videos: dict[str, list[Path]]) -> Row:
    span = None
    if cells["start"] or cells["end"]:
        span = _seconds(cells["start"]), _seconds(cells["end"])
        if span[1] < span[0]:
            raise ValueError(f"the end, {cells['end']}, is before the start, {cells['start']}")
    arm, split = _plain(cells["arm"]), _plain(cells["split"])
    for name, value, choices in (("arm", arm, (*ARMS, "")), ("split", split, SPLITS)):
        if value not in choices:
            raise ValueError(f"the {name} is {value!r}; use {', '.join(filter(None, choices))} or nothing")
    video = _video(cells["file"], videos)
    return Row(video, span, arm or None, _plain(cells["person"]), SPLITS[split], cells["condition"])


def _seconds(text: str) -> float:
    match = TIME.fullmatch(_plain(text))
    if not match:
        raise ValueError(f"{text!r} is not a time; write seconds, as 2.5, or a clock time, as 1:02.5")
    hours, minutes, seconds = (float(part.replace(",", ".")) for part in match.groups("0"))
    return 3600 * hours + 60 * minutes + seconds


def _plain(text: str) -> str:
    return normalize("NFKC", text).strip(" \t\ufeff\u200b").casefold()


def _videos_by_name(folder: Path) -> dict[str, list[Path]]:
    """Each video under every ending of its path, with and without the suffix."""
    videos = defaultdict(list)
    for video in media_files(folder):
        for path in (video, video.with_suffix("")):
            parts = path.relative_to(folder).parts
            videos["/" + _plain("/".join(parts))].append(video)
            for first in range(len(parts)):
                videos[_plain("/".join(parts[first:]))].append(video)
    return dict(videos)


def _video(name: str, videos: dict[str, list[Path]]) -> Path:
    """A path from the folder, or the end of one. One from another machine loses its first parts."""
    path = PureWindowsPath(_plain(name))
    endings = ["/".join(path.parts[first:]) for first in range(len(path.parts) if path.root else 1)]
    for key in (prefix + ending for ending in endings for prefix in ("/", "")):
        if len(found := videos.get(key, [])) > 1:
            raise ValueError(f"{name!r} could be {found[0]} or {found[1]}")
        if found:
            return found[0]
    raise ValueError(f"there is no video called {name!r}")
