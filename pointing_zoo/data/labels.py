"""What a folder says about each of its videos."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pointing_zoo.data.label_table import read_table
from pointing_zoo.errors import LabelError


@dataclass
class Labels:
    """A point has `start` and `end`; the simulator's have more. See docs/data.md."""

    video: Path
    name: str
    person: str
    points: list[dict[str, Any]] = field(default_factory=list)
    split: str = ""
    condition: str = ""
    transcript: str = ""
    wrists: list[Any] | None = None  # where the simulator's actor has them


def read_folder(folder: Path) -> list[Labels]:
    """Only labelled videos: one that no label names is never taken as having no pointing."""
    if (folder / "simulation.json").is_file():
        return [_simulated(path) for path in sorted(folder.glob("[0-9]*.json"))]
    tables = [path for path in folder.glob("*") if path.name.lower() in ("labels.csv", "labels.tsv")]
    if len(tables) != 1:
        problem = "has more than one labels file" if tables else "has no labels.csv"
        raise LabelError(f"{folder} {problem if folder.is_dir() else 'is not a folder'}")
    videos: dict[Path, Labels] = {}
    for row in read_table(tables[0]):
        name = row.video.relative_to(folder).as_posix()
        labels = videos.setdefault(row.video, Labels(row.video, name, name))
        labels.person, labels.split = row.person or labels.person, row.split or labels.split
        labels.condition = row.condition or labels.condition
        if row.span:
            labels.points.append({"start": row.span[0], "end": row.span[1], "arm": row.arm})
    return list(videos.values())


def _simulated(path: Path) -> Labels:
    saved = json.loads(path.read_bytes())
    video = path.with_suffix(".mp4")
    fields = ("person", "points", "split", "condition", "transcript", "wrists")
    return Labels(video, video.name, **{name: saved[name] for name in fields})
