"""Results as text, a file at a time: a table to read, JSON Lines or CSV."""

import csv
import io
import json
import math
from collections.abc import Callable

from pointing_zoo.errors import printable
from pointing_zoo.inference.result import Result

CSV_HEADER = (
    "file,start,end,peak,confidence,track,arm,"
    "origin_x,origin_y,direction_x,direction_y,person_seen,incomplete,transcript,target,left,top,right,bottom"
)
FORMULA = tuple("=+-@\t\r")  # a spreadsheet runs a cell that starts with one of these
HEADINGS = ("right", "down right", "down", "down left", "left", "up left", "up", "up right")


def as_table(result: Result) -> str:
    count, seconds = len(result.events), len(result.probability) / result.rate
    lines = [
        f"{printable(result.file)}: {count or 'no'} point{'s' * (count != 1)} in {seconds:.1f} s;"
        f" a person was in view {result.person_seen:.0%} of the time"
        + (f"; INCOMPLETE: {result.incomplete}" if result.incomplete else "")
    ]
    if result.events:
        lines.append("    start      end     peak  person  arm    confidence  direction in the picture")
    for event in result.events:
        x, y = event.ray.direction
        heading = HEADINGS[round(math.degrees(math.atan2(y, x)) / 45) % 8]
        times = "".join(f"{time:9.1f}" for time in (event.start, event.end, event.peak))
        who = f"{event.track:6}  {event.arm:5}"
        lines.append(f"{times}  {who}  {event.confidence:10.2f}  {heading} ({x:+.2f}, {y:+.2f})")
        box = event.box and "box from ({:.0f}, {:.0f}) to ({:.0f}, {:.0f})".format(*event.box)
        for name, parts in (("said", [event.transcript]), ("target", [event.label, box])):
            if any(parts):
                lines.append(f"{'':6}{name}: {printable(', '.join(filter(None, parts)))}")
    return "\n".join(lines)


def as_jsonl(result: Result) -> str:
    return json.dumps(result.to_dict())


def as_csv(result: Result) -> str:
    """A row for each event. A file without any gets one row with no times."""
    name = f"./{result.file}" if result.file.startswith(FORMULA) else result.file
    text, about = io.StringIO(), (round(result.person_seen, 3), result.incomplete)
    rows: list[tuple[object, ...]] = [
        (
            *(e.start, e.end, e.peak, e.confidence, e.track, e.arm, *e.ray.origin, *e.ray.direction),
            *(*about, _inert(e.transcript), _inert(e.label), *(e.box or [""] * 4)),
        )
        for e in result.events
    ]
    for row in rows or [(*[""] * 10, *about, *[""] * 6)]:
        csv.writer(text, lineterminator="\n").writerow([name, *row])
    return text.getvalue().removesuffix("\n")


def _inert(words: str | None) -> str | None:
    return f"'{words}" if words and words.startswith(FORMULA) else words


FORMATS: dict[str, Callable[[Result], str]] = {"table": as_table, "jsonl": as_jsonl, "csv": as_csv}
