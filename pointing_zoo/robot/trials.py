"""Reading a map of objects, and trials to resolve against it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import numpy as np

from pointing_zoo.errors import PointingZooError
from pointing_zoo.labels.text import plain, read_lines
from pointing_zoo.robot.exophora import Cues, MappedObject
from pointing_zoo.robot.instructions import parse
from pointing_zoo.robot.mentions import Series

PLACES = ("eye", "wrist", "left_shoulder", "right_shoulder", "robot")
FARTHEST = 1e7  # metres; map frames tied to the globe stay within it


def read_objects(path: Path) -> list[MappedObject]:
    try:
        listed = json.loads("".join(read_lines(path)))
        if not isinstance(listed, list) or not listed:
            raise ValueError("it must be a list of objects, each with id, position and scores")
        objects = [_object(_fields(each), number) for number, each in enumerate(listed, 1)]
        if len({each.id for each in objects}) < len(objects):
            raise ValueError("two objects have the same id")
    except (ValueError, RecursionError) as error:
        raise PointingZooError(f"{path}: {error}") from error
    return objects


def read_trials(path: Path) -> Iterator[tuple[int, Cues | PointingZooError]]:
    """Each line's number, with its cues or what is wrong with it."""
    lines = [(number, line) for number, line in enumerate(read_lines(path), 1) if line.strip()]
    if not lines:
        raise PointingZooError(f"{path}: there are no trials in it")
    for number, line in lines:
        try:
            yield number, _cues(_fields(json.loads(line)))
        except json.JSONDecodeError as error:
            yield number, PointingZooError(f"each line must be one JSON object ({error.msg})")
        except (ValueError, RecursionError, PointingZooError) as error:
            yield number, PointingZooError(str(error))


def _fields(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{str(value)[:40]} is not a JSON object")
    return {plain(name).replace(" ", "_"): each for name, each in value.items()}


def _object(fields: dict[str, Any], number: int) -> MappedObject:
    position, scores = _position(fields, "position"), fields.get("scores") or {}
    if position is None or not isinstance(fields.get("id"), int | float | str):
        raise ValueError(f"object {number} needs an id and a position")
    if not isinstance(scores, dict) or not all(
        each is None or (isinstance(each, int | float) and 0 <= each <= 1) for each in scores.values()
    ):
        raise ValueError(f"the scores of object {fields['id']} must be numbers from 0 to 1, by class")
    return MappedObject(fields["id"], position, {name: each or 0.0 for name, each in scores.items()})


def _cues(fields: dict[str, Any]) -> Cues:
    words = {name: fields.get(name) or "" for name in ("demonstrative", "category", "instruction")}
    if wrong := [name for name, value in words.items() if not isinstance(value, str)]:
        raise ValueError(f"{wrong[0]} must be text or null")
    if not fields.keys() & {*PLACES, *words}:
        raise ValueError(f"it has none of {', '.join((*PLACES, *words))}")
    said, series = parse(words["instruction"]), plain(words["demonstrative"])
    given: dict[str, Any] = {name: _position(fields, name) for name in PLACES}
    given["demonstrative"] = {"this": "ko"}.get(series, series) or said.demonstrative
    if given["demonstrative"] not in (*get_args(Series), None):
        raise ValueError(f"the demonstrative is {series!r}; use {', '.join(get_args(Series))} or null")
    return Cues(**given, category=words["category"].strip() or said.category)


def _position(fields: dict[str, Any], name: str) -> np.ndarray | None:
    """A tracker that lost a joint writes null, nulls or NaN."""
    value = fields.get(name)
    if value is None:
        return None
    numbers = isinstance(value, list) and all(isinstance(each, int | float | None) for each in value)
    if not numbers or len(value) != 3 or any(abs(each or 0) > FARTHEST for each in value):
        raise ValueError(f"{name} must be null, or three numbers in metres")
    position = np.array(value, float)
    return None if np.isnan(position).any() else position
