"""Label Studio's JSON export: timeline labels in frames, or labels on the sound in seconds."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from pointing_zoo.labels.sheet import NO_TIER, Mark, Sheet
from pointing_zoo.media.files import SUFFIX


def read_label_studio(path: Path, text: str, frame_rate: float | None) -> list[Sheet]:
    """A sheet for each submitted annotation. Other JSON has none."""
    if '"annotations"' not in text:
        if '"annotation_id"' in text:
            raise ValueError("this is Label Studio's JSON-MIN; export as JSON, which says what was skipped")
        return []
    content = json.loads(text)
    tasks = [task for task in (content if isinstance(content, list) else [content]) if "data" in task]
    return [
        Sheet(path, _media(task), {NO_TIER: list(_marks(annotation["result"], frame_rate))})
        for task in tasks
        for annotation in task.get("annotations", [])
        if not annotation.get("was_cancelled")
    ]


def _media(task: dict[str, Any]) -> list[str]:
    names = []
    for link in (urlsplit(value) for value in task["data"].values() if isinstance(value, str)):
        name = "/" + parse_qs(link.query).get("d", [unquote(link.path)])[0].lstrip("/")
        if SUFFIX.fullmatch(Path(name).suffix):
            # An upload gets eight hexadecimal digits before its name, and underscores for spaces.
            original = re.sub(r"/[0-9a-f]{8}-([^/]*)$", r"/\1", name)
            names += [name, original, original.replace("_", " ")]
    if not names:
        raise ValueError(f"task {task.get('id')} names no video")
    return names


def _marks(results: list[dict[str, Any]], frame_rate: float | None) -> Iterator[Mark]:
    for value in (result["value"] for result in results if "value" in result):
        if "ranges" in value:
            if not frame_rate or frame_rate < 0:
                raise ValueError(
                    "its times are frame numbers, and the export omits their rate: pass --frame-rate with the"
                    " frameRate of the project's Video tag (24 if it sets none)"
                )
            for frames in value["ranges"]:  # counted from 1, both ends included
                for label in value.get("timelinelabels") or [""]:
                    yield Mark(
                        (float(frames["start"]) - 1) / frame_rate, float(frames["end"]) / frame_rate, label
                    )
        elif "start" in value:
            yield from (
                Mark(float(value["start"]), float(value["end"]), label) for label in value.get("labels", [])
            )
        elif "sequence" in value:
            raise ValueError("it holds tracked boxes; label the times with TimelineLabels")
