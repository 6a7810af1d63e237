"""Tables of labels: plain ones, and both of BORIS's exports."""

import re
from pathlib import Path
from typing import Any

from pointing_zoo.clock import RATE
from pointing_zoo.features.landmarks import ARMS
from pointing_zoo.labels.grid import BOX, Grid
from pointing_zoo.labels.sheet import NO_TIER, OUT_OF_VIEW, SUGGESTED, Mark, Sheet
from pointing_zoo.labels.text import plain, seconds, span

SPLITS = {"train": "train", "validation": "validation", "val": "validation", "test": "test", "": ""}
NOBODY = ("", "no focal subject")


def read_table(path: Path, grid: Grid) -> list[Sheet]:
    """A row without times says that its video was annotated, and has no pointing."""
    if not grid.rows and "file" in grid.columns:
        raise ValueError("there are no rows under its header")
    _refuse_thousands(grid)
    sheets = {} if grid.rows else {"": Sheet(path, tiers={NO_TIER: []})}
    begun: dict[tuple[str, ...], str] = {}
    for line, cells in grid.rows:
        try:
            sheet = sheets.setdefault(
                plain(cells["file"]).replace("\\", "/"), Sheet(path, _media(grid, cells))
            )
            if "start" in grid.columns or "time" not in grid.columns or _join_states(cells, begun):
                _add_row(sheet, grid, cells)
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from error
    for (_, _, value), start in begun.items():
        raise ValueError(f"{value!r} starts at {start} and never stops")
    return list(sheets.values())


def _refuse_thousands(grid: Grid) -> None:
    """1,500 is one and a half, unless the table has decimal points or is in milliseconds."""
    times = [cells[name] for _, cells in grid.rows for name in ("start", "end")]
    doubtful = [time for time in times if re.fullmatch(r"[1-9]\d{0,2},\d{3}", time)]
    if doubtful and (grid.columns["start"] < 1 or any("." in time for time in times)):
        raise ValueError(
            f"is the comma in {doubtful[0]} a decimal one? Save times without thousands separators"
        )


def _media(grid: Grid, cells: dict[str, str]) -> list[str]:
    if "file" not in grid.columns:
        return []
    if not cells["file"]:
        raise ValueError("no file is named")
    if re.match(r"player #1:[^|]*;", cells["source"]):
        raise ValueError("this observation plays several videos in a row; export one observation for each")
    return [cells["file"]]


def _join_states(cells: dict[str, str], begun: dict[tuple[str, ...], str]) -> bool:
    """BORIS's tabular export has a row for each start and stop. True once this row is a whole interval."""
    key, status = (cells["file"], cells["person"], cells["value"]), plain(cells["status"])
    if status == "start" and key not in begun:
        begun[key] = cells["time"]
        return False
    if status != "point" and (status != "stop" or key not in begun):
        raise ValueError(f"{cells['status']!r} of {cells['value']!r} is out of turn")
    cells["start"], cells["end"] = begun.pop(key) if status == "stop" else cells["time"], cells["time"]
    return True


def _add_row(sheet: Sheet, grid: Grid, cells: dict[str, str]) -> None:
    arm, split = plain(cells["arm"]), plain(cells["split"])
    for name, value, choices in (("arm", arm, (*ARMS, "")), ("split", split, SPLITS)):
        if value not in choices:
            raise ValueError(f"the {name} is {value!r}; use {', '.join(filter(None, choices))} or nothing")
    sheet.split, sheet.condition = SPLITS[split] or sheet.split, cells["condition"] or sheet.condition
    tier = SUGGESTED if "peak" in grid.columns else cells["tier"]  # only `predict` writes a peak
    if plain(cells["person"]) not in NOBODY:
        sheet.people.setdefault(tier, set()).add(plain(cells["person"]))
    if not grid.columns.keys() & {"start", "time"}:
        return  # a list of who is in which video labels nothing
    marks = sheet.tiers.setdefault(tier, [])
    if cells["start"] or cells["end"]:
        # BORIS adds its offset to the video's times.
        offset = cells["time offset"] or grid.preamble.get("time offset") or "0"
        shift = -seconds(offset[1:]) if offset.startswith("-") else seconds(offset)
        start, end = (
            time * grid.columns.get("start", 1.0) - shift for time in span(cells["start"], cells["end"])
        )
        marks.append(Mark(start, end, cells["value"], arm or None, _target(grid, cells)))
        if cells["transcript"]:
            sheet.utterances.append({"start": start, "end": end, "text": cells["transcript"]})


def _target(grid: Grid, cells: dict[str, str]) -> dict[str, Any] | None:
    """Columns called left and right may be about arms, so it takes all four to make a box."""
    step = {"step": round(seconds(cells["peak"]) * RATE)} if cells["peak"] else {}
    if plain(cells["target"]) == OUT_OF_VIEW:
        return {"box": None} | step
    if not grid.columns.keys() >= set(BOX) or not any(cells[name] for name in BOX):
        return None
    try:
        left, top, right, bottom = (float(plain(cells[name]).replace(",", ".")) for name in BOX)
    except ValueError:
        raise ValueError(f"a box needs a number in each of {', '.join(BOX)}") from None
    if not (left < right < 1e5 and top < bottom < 1e5 and max(right, bottom) > 1 and min(left, top) > -1e5):
        raise ValueError("a box is its edges in pixels, with left under right and top under bottom")
    return {"box": [left, top, right, bottom]} | step
