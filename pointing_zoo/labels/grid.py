"""Finding the header and rows of a table that a person, a spreadsheet or BORIS saved."""

import csv
import re
from collections import defaultdict
from typing import NamedTuple

from pointing_zoo.labels.text import plain

BOX = ("left", "top", "right", "bottom")
# Each column's names, the most telling first.
COLUMNS = {
    "file": (
        "file",
        "file name",
        "filename",
        "media file name",
        "media file path",
        "media file",
        "video",
        "clip",
        "path",
    ),
    "start": ("start", "start time", "begin", "begin time", "onset"),
    "end": ("end", "end time", "stop", "stop time", "offset"),
    "value": (
        "label",
        "behavior",
        "behaviour",
        "gesture",
        "value",
        "annotation",
        "action",
        "class",
        "event",
        "type",
    ),
    "person": ("person", "participant", "subject"),
    "status": ("status", "behavior type"),
    **{
        name: (name,)
        for name in ("arm", "split", "condition", "tier", "time", "time offset", "source", "peak")
    },
    **{name: (name,) for name in (*BOX, "target", "transcript")},
}
UNITS = {"s": 1.0, "sec": 1.0, "seconds": 1.0, "ms": 0.001, "msec": 0.001, "milliseconds": 0.001}
ENOUGH = ({"start", "end"}, {"time", "status", "value"}, {"file", "person"})
HEADER_LINES = 100  # a title or a preamble may come first


class Grid(NamedTuple):
    columns: dict[str, float]  # each with the seconds in its unit
    preamble: dict[str, str]
    rows: list[tuple[int, dict[str, str]]]  # with their line numbers


def read_grid(lines: list[str]) -> Grid | None:
    """The header is the first line that some separator cuts into columns that we know."""
    for above, line in enumerate(lines[:HEADER_LINES]):
        for separator in ",;\t|":
            [header] = _cells([line], separator)
            places = _places(header)
            if any(needed <= places.keys() for needed in ENOUGH):
                preamble = {
                    _name(cells[0])[0]: cells[1]
                    for cells in _cells(lines[:above], separator)
                    if len(cells) > 1
                }
                rows = [
                    (number, _named(cells, places, len(header), number))
                    for number, cells in enumerate(_cells(lines[above + 1 :], separator), above + 2)
                    if any(cells)
                    and cells != header
                    and not (cells[0].startswith("#") and not any(cells[1:]))
                ]
                return Grid({name: _name(header[place])[1] for name, place in places.items()}, preamble, rows)
    return None


def _cells(lines: list[str], separator: str) -> list[list[str]]:
    return [
        [cell.strip() for cell in row]
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)
    ]


def _name(cell: str) -> tuple[str, float]:
    """A column's name without its unit, and the unit in seconds."""
    words = re.findall(r"[^\W_]+", plain(cell))
    if len(words) > 1 and words[-1] in UNITS:
        return " ".join(words[:-1]), UNITS[words[-1]]
    return " ".join(words), 1.0


def _places(header: list[str]) -> dict[str, int]:
    names, places = [_name(cell)[0] for cell in header], {}
    for column, spellings in COLUMNS.items():
        if found := next((spelling for spelling in spellings if spelling in names), None):
            if names.count(found) > 1:
                raise ValueError(f"two columns are called {found}")
            places[column] = names.index(found)
    return places


def _named(cells: list[str], places: dict[str, int], width: int, line: int) -> dict[str, str]:
    if any(cells[width:]):
        raise ValueError(
            f"line {line} has more cells than the header; is there a decimal comma without quotes?"
        )
    return defaultdict(str, {name: cells[place] for name, place in places.items() if place < len(cells)})
