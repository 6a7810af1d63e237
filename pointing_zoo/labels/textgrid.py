"""Praat's TextGrid files."""

import re
from pathlib import Path
from typing import Any

from praatio.utilities import textgrid_io
from praatio.utilities.constants import INTERVAL_TIER, Interval

from pointing_zoo.labels.sheet import Mark, Sheet, free_tier_name
from pointing_zoo.labels.text import read_lines


def read_textgrid(path: Path) -> list[Sheet]:
    """Empty intervals only fill the gaps. A point tier's entries are instants."""
    sheet = Sheet(path)
    for tier in _parsed(path)["tiers"]:
        entries = [entry for entry in tier["entries"] if entry.label or tier["class"] != INTERVAL_TIER]
        marks = [Mark(float(entry[0]), float(entry[-2]), entry.label) for entry in entries]
        sheet.tiers.setdefault(tier["name"], []).extend(marks)
    return [sheet]


def with_suggestions(existing: Path | None, length: float, marks: list[Mark]) -> bytes:
    """`existing`, or a new TextGrid of `length` seconds, with `marks` as one more tier."""
    grid: dict[str, Any] = _parsed(existing) if existing else {"xmin": 0.0, "xmax": length, "tiers": []}
    start, end = grid["xmin"], grid["xmax"]
    entries = [
        Interval(max(mark.start, start), min(mark.end, end), mark.value)
        for mark in marks
        if mark.start < end and mark.end > start
    ]
    for tier in grid["tiers"]:
        tier["entries"] = [type(entry)(*map(float, entry[:-1]), entry.label) for entry in tier["entries"]]
    name = free_tier_name([tier["name"] for tier in grid["tiers"]])
    grid["tiers"].append(
        {"class": INTERVAL_TIER, "name": name, "xmin": start, "xmax": end, "entries": entries}
    )
    return textgrid_io.getTextgridAsStr(grid, "long_textgrid", includeBlankSpaces=True).encode()


def _parsed(path: Path) -> dict[str, Any]:
    text = "".join(line for number, line in enumerate(read_lines(path)) if line.strip() or number < 3)
    grid = textgrid_io.parseTextgridStr(text.rstrip() + "\n", includeEmptyIntervals=True)
    # praatio reads a file that is cut off as far as it goes, which would turn the rest into "no pointing".
    declared = re.findall(r'"(?:Interval|Text)Tier".*\n.*\n.*\n.*\n\D*(\d+)', text)
    if [int(size) for size in declared] != [len(tier["entries"]) for tier in grid["tiers"]]:
        raise ValueError("it has other entries than it declares; is it cut off?")
    return grid
