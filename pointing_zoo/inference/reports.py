"""Results as text, a file at a time: a table to read, JSON Lines or CSV."""

import csv
import io
import json
import math
from collections.abc import Callable, Iterable

from pointing_zoo.errors import printable
from pointing_zoo.inference.result import Result

CSV_HEADER = (
    "file,start,end,peak,confidence,track,arm,"
    "origin_x,origin_y,direction_x,direction_y,person_seen,incomplete"
)
HEADINGS = ("right", "down right", "down", "down left", "left", "up left", "up", "up right")


def as_table(result: Result) -> str:
    count, seconds = len(result.events), len(result.probability) / result.rate
    lines = [
        f"{printable(result.file)}: {count or 'no'} point{'s' * (count != 1)} in {seconds:.1f} s;"
        f" a person was in view {result.person_seen:.0%} of the time"
        + (f"; INCOMPLETE: {result.incomplete}" if result.incomplete else "")
    ]
    if result.events:
        lines.append("    start      end     peak  arm    confidence  direction in the picture")
    for event in result.events:
        x, y = event.ray.direction
        heading = HEADINGS[round(math.degrees(math.atan2(y, x)) / 45) % 8]
        times = "".join(f"{time:9.1f}" for time in (event.start, event.end, event.peak))
        lines.append(f"{times}  {event.arm:5}  {event.confidence:10.2f}  {heading} ({x:+.2f}, {y:+.2f})")
    return "\n".join(lines)


def as_jsonl(result: Result) -> str:
    return json.dumps(result.to_dict())


def as_csv(result: Result) -> str:
    """A row for each event. A file without any gets one row with no times."""
    # A spreadsheet would run a name that starts like a formula. This is the same path.
    name = f"./{result.file}" if result.file.startswith(tuple("=+-@\t\r")) else result.file
    rows: list[Iterable[object]] = [
        (e.start, e.end, e.peak, e.confidence, e.track, e.arm, *e.ray.origin, *e.ray.direction)
        for e in result.events
    ]
    text = io.StringIO()
    for row in rows or [[""] * 10]:
        csv.writer(text, lineterminator="\n").writerow(
            [name, *row, round(result.person_seen, 3), result.incomplete]
        )
    return text.getvalue().removesuffix("\n")


FORMATS: dict[str, Callable[[Result], str]] = {"table": as_table, "jsonl": as_jsonl, "csv": as_csv}
