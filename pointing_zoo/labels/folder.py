"""What a folder says about each of its videos."""

import json
import logging
from dataclasses import dataclass, field, fields
from operator import itemgetter
from pathlib import Path
from typing import Any

from pointing_zoo.clock import steps_within
from pointing_zoo.errors import LabelError
from pointing_zoo.labels.choice import (
    ANNOTATED,
    ARM_VALUES,
    AUTOMATIC,
    LabelChoice,
    choose_tiers,
    choose_values,
    role,
)
from pointing_zoo.labels.files import SUFFIXES, read_sheets
from pointing_zoo.labels.pairing import Videos
from pointing_zoo.labels.sheet import SUGGESTED, Sheet
from pointing_zoo.labels.text import plain
from pointing_zoo.labels.yourefit import read_yourefit
from pointing_zoo.media.files import media_files, visible_files

Span = tuple[float, float]


@dataclass
class Labels:
    """A point has `start`, `end` and `arm`; the simulator's have more. See docs/data.md."""

    video: Path
    name: str
    person: str  # where nobody is named, the video's name
    points: list[dict[str, Any]] = field(default_factory=list)
    unsure: list[Span] = field(default_factory=list)
    annotated: list[Span] = field(default_factory=list)  # none means the whole video
    split: str = ""
    condition: str = ""
    transcript: str = ""
    utterances: list[dict[str, Any]] | None = None  # each with `start`, `end` and `text`
    wrists: list[Any] | None = None  # where the simulator's actor has them


@dataclass
class Survey:
    labelled: list[Labels] = field(default_factory=list)
    unlabelled: list[Path] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    reading: str = ""  # which tiers and values were taken as pointing


def read_folder(folder: Path, choice: LabelChoice = AUTOMATIC) -> list[Labels]:
    """Only labelled videos: one without labels is never taken as having no pointing."""
    found = survey(folder, choice)
    if found.problems:
        more = len(found.problems) - 1
        raise LabelError(found.problems[0] + f" (`pointing-zoo check` lists {more} more)" * (more > 0))
    if found.unlabelled:
        logging.getLogger(__name__).warning("%d videos without labels are left out.", len(found.unlabelled))
    return found.labelled


def survey(folder: Path, choice: LabelChoice = AUTOMATIC) -> Survey:
    """Read all that can be read, and note every problem."""
    if not folder.is_dir():
        raise LabelError(f"{folder} is not a folder")
    if (folder / "simulation.json").is_file():
        return Survey([_simulated(path) for path in sorted(folder.glob("[0-9]*.json"))])
    if (folder / "pickle").is_dir() and (folder / "train_id.txt").is_file():
        return Survey([Labels(**each) for each in read_yourefit(folder)])
    found, videos = Survey(), media_files(folder)
    sheets = _sheets_by_video(Videos(folder, videos), Path(choice.labels or folder), choice, found.problems)
    every = [sheet for group in sheets.values() for sheet in group]
    try:
        tiers = choose_tiers(every, choice)
        values = choose_values(every, tiers, choice)
    except LabelError as error:
        return Survey(problems=[*found.problems, f"{folder}: {error}"])
    found.reading = "; ".join(
        f"{kind} {', '.join(map(repr, sorted(names - {''})))}"
        for kind, names in (("tier", tiers), ("values", values))
        if names - {""}
    )
    for video in videos:
        name, group = video.relative_to(folder).as_posix(), sheets.get(video, [])
        readings = [
            (sheet, _labels(video, name, sheet, tiers, values))
            for sheet in group
            if tiers & set(map(plain, sheet.tiers))
        ]
        if not readings:
            found.unlabelled.append(video)
        elif rivals := [sheet for sheet, labels in readings if _steps(labels) != _steps(readings[0][1])]:
            found.problems.append(
                f"{video} is labelled differently in {readings[0][0].source} and {rivals[0].source};"
                " keep one, or name it with --labels"
            )
        else:
            found.labelled.append(_described(readings[0][1], group, tiers))
    if not found.labelled and not found.problems:
        suggested = any(tier.startswith(SUGGESTED) for sheet in every for tier in sheet.tiers)
        hint = f"; once you have corrected the suggestions, pass --tier {SUGGESTED}" * suggested
        found.problems.append(f"{folder}: none of its {len(videos)} videos has labels{hint}")
    return found


def _sheets_by_video(
    videos: Videos, labels: Path, choice: LabelChoice, problems: list[str]
) -> dict[Path, list[Sheet]]:
    sheets: dict[Path, list[Sheet]] = {}
    paths = (
        [labels]
        if labels.is_file()
        else [path for path in visible_files(labels) if path.suffix.lower() in SUFFIXES]
    )
    for path in paths:
        place = Path(path.name) if path == labels else path.relative_to(labels)
        expected = path == labels or plain(path.stem) == "labels" or bool(videos.namesakes(place))
        try:
            read = read_sheets(path, expected, choice.frame_rate)
        except LabelError as error:
            problems.append(str(error))
            continue
        for video, sheet in videos.pair(read, place, problems):
            sheets.setdefault(video, []).append(sheet)
    return sheets


def _labels(video: Path, name: str, sheet: Sheet, tiers: set[str], values: set[str]) -> Labels:
    labels = Labels(video, name, name, utterances=sorted(sheet.utterances, key=itemgetter("start")) or None)
    for tier, marks in sheet.tiers.items():
        chosen = plain(tier) in tiers
        for mark in sorted(marks, key=lambda mark: mark[:2]):
            span, value = (max(mark.start, 0.0), mark.end), plain(mark.value)
            if mark.end < 0 or (not chosen and role(tier, mark) != plain(tier)):
                continue
            if word := role(tier, mark):
                (labels.annotated if word == ANNOTATED else labels.unsure).append(span)
            elif value in values:
                arm = mark.arm or ARM_VALUES.get(value)
                labels.points.append({"start": span[0], "end": span[1], "arm": arm} | (mark.target or {}))
    return labels


def _steps(labels: Labels) -> list[set[range]]:
    points = [(point["start"], point["end"]) for point in labels.points]
    return [{steps_within(*span) for span in spans} for spans in (points, labels.unsure, labels.annotated)]


def _described(labels: Labels, sheets: list[Sheet], tiers: set[str]) -> Labels:
    people = {
        who
        for sheet in sheets
        for tier, names in sheet.people.items()
        if plain(tier) in tiers | {""}
        for who in names
    }
    labels.person = " & ".join(sorted(people)) or labels.name
    labels.split, labels.condition = (
        max(sheet.split for sheet in sheets),
        max(sheet.condition for sheet in sheets),
    )
    return labels


def _simulated(path: Path) -> Labels:
    saved = json.loads(path.read_bytes())
    known = saved.keys() & {each.name for each in fields(Labels)}
    return Labels(path.with_name(saved["file"]), saved["file"], **{name: saved[name] for name in known})
