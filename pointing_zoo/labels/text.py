"""Text, names and times as people type them."""

import io
import re
from pathlib import Path
from unicodedata import normalize

from charset_normalizer import from_bytes

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp932", "cp1252"]
TIME = re.compile(r"(?:(?:(\d+):)?(\d+):)?(\d+[.,]?\d*|[.,]\d+) ?(?:s|sec)?")


def read_lines(path: Path) -> list[str]:
    text = from_bytes(path.read_bytes(), cp_isolation=ENCODINGS).best()
    if text is None:
        raise ValueError("this is not text in a known encoding; save it as UTF-8")
    return io.StringIO(str(text), newline=None).readlines()


def plain(text: str) -> str:
    """For comparing: without case, width, composition or stray spaces."""
    return " ".join(normalize("NFKC", text).strip("\ufeff\u200b").casefold().split())


def seconds(text: str) -> float:
    match = TIME.fullmatch(plain(text))
    if not match:
        raise ValueError(f"{text!r} is not a time; write seconds, as 2.5, or a clock time, as 1:02.5")
    hours, minutes, rest = (float(part.replace(",", ".")) for part in match.groups("0"))
    return 3600 * hours + 60 * minutes + rest


def span(start: str, end: str) -> tuple[float, float]:
    if seconds(end) < seconds(start):
        raise ValueError(f"the end, {end}, is before the start, {start}")
    return seconds(start), seconds(end)
