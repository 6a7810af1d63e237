"""Text, names and times as people type them."""

import io
import re
from pathlib import Path
from unicodedata import normalize

from bs4.dammit import UnicodeDammit

from pointing_zoo.storage import TEXT_MEGABYTES, refuse_over

ENCODINGS = ["utf-8", "cp932", "cp1252"]  # after any that a byte order mark names
TIME = re.compile(r"(?:(?:(\d+):)?(\d+):)?((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d\d?)?) ?(?:s|sec)?")
THOUSANDS = re.compile(r"(?<=\d)(,(?=\d{3}\.)|\.(?=\d{3},)| (?=\d{3}\b))")  # where it can be nothing else


def read_lines(path: Path) -> list[str]:
    refuse_over(path, TEXT_MEGABYTES)
    text = UnicodeDammit(path.read_bytes(), user_encodings=ENCODINGS).unicode_markup
    return io.StringIO(text, newline=None).readlines()


def plain(text: str) -> str:
    """For comparing: without case, width, composition or stray spaces."""
    return " ".join(normalize("NFKC", text).strip("\ufeff\u200b").casefold().split())


def seconds(text: str) -> float:
    match = TIME.fullmatch(THOUSANDS.sub("", plain(text)))
    if not match:
        raise ValueError(f"{text!r} is not a time; write seconds, as 2.5, or a clock time, as 1:02.5")
    hours, minutes, rest = (float(part.replace(",", ".")) for part in match.groups("0"))
    return 3600 * hours + 60 * minutes + rest


def span(start: str, end: str) -> tuple[float, float]:
    if seconds(end) < seconds(start):
        raise ValueError(f"the end, {end}, is before the start, {start}")
    return seconds(start), seconds(end)
