"""Reading any label file, by its suffix."""

import csv
from pathlib import Path
from xml.etree.ElementTree import ParseError

from praatio.utilities.errors import PraatioException

from pointing_zoo.errors import LabelError
from pointing_zoo.labels.audacity import read_audacity
from pointing_zoo.labels.elan import read_elan
from pointing_zoo.labels.grid import read_grid
from pointing_zoo.labels.label_studio import read_label_studio
from pointing_zoo.labels.sheet import Sheet
from pointing_zoo.labels.table import read_table
from pointing_zoo.labels.text import read_lines
from pointing_zoo.labels.textgrid import read_textgrid
from pointing_zoo.media.recording import MAX_SECONDS
from pointing_zoo.storage import TEXT_MEGABYTES, refuse_over

SUFFIXES = (".eaf", ".textgrid", ".csv", ".tsv", ".txt", ".json")


def read_sheets(path: Path, expected: bool, frame_rate: float | None = None) -> list[Sheet]:
    """A table, text or JSON file may be about something else, unless its name makes labels `expected`."""
    refuse_over(path, TEXT_MEGABYTES, LabelError)
    try:
        sheets = _read(path, expected, frame_rate)
        for mark in (mark for sheet in sheets for marks in sheet.tiers.values() for mark in marks):
            if not -MAX_SECONDS < mark.start <= mark.end < 1000 * MAX_SECONDS:
                raise ValueError(f"{mark.start:g} to {mark.end:g} s is not an interval of a recording")
        return sheets
    except (ValueError, csv.Error, ParseError, PraatioException) as error:
        raise LabelError(f"{path}: {error}") from error
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise LabelError(f"{path}: it is damaged, or not in its usual format ({error!r})") from error


def _read(path: Path, expected: bool, frame_rate: float | None) -> list[Sheet]:
    suffix = path.suffix.lower()
    if suffix == ".eaf":
        return read_elan(path)
    if suffix == ".textgrid":
        return read_textgrid(path)
    lines = read_lines(path)
    if suffix == ".json":
        return read_label_studio(path, "".join(lines), frame_rate)
    if grid := read_grid(lines):
        return read_table(path, grid)
    if expected and suffix == ".txt":
        return read_audacity(path, lines)
    if expected:
        raise ValueError("no header with the columns file, start and end was found")
    return []
