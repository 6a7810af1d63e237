"""Audacity's exported labels: start, end and text, with tabs between them."""

from pathlib import Path

from pointing_zoo.labels.sheet import NO_TIER, Mark, Sheet
from pointing_zoo.labels.text import span


def read_audacity(path: Path, lines: list[str]) -> list[Sheet]:
    marks = []
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith("\\"):  # such a line gives a label's frequencies
            start, end, text, *_ = *line.strip().split(None, 2), "", ""
            try:
                marks.append(Mark(*span(start, end), text))
            except ValueError as error:
                raise ValueError(f"line {number} is not one of Audacity's labels: {error}") from error
    return [Sheet(path, tiers={NO_TIER: marks})]
