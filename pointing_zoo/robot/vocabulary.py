"""Household words in Japanese and English, and the English labels that detectors know."""

import re
from functools import cache
from pathlib import Path

import yaml

from pointing_zoo.labels.text import plain

_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


@cache
def kinds() -> dict[str, dict[str, list[str]]]:
    """For objects, furniture and rooms: each label with all its names."""
    listed = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return {
        kind: {label: [label, *names.split(", ")] for label, names in things.items()}
        for kind, things in listed.items()
    }


def spelling(name: str) -> str:
    """For comparing: one case and one kana, with spaces for a detector's underscores."""
    return " ".join(re.findall(r"[^\W_]+", plain(name))).translate(_KATAKANA)


def label_of(name: str) -> str | None:
    name = spelling(name)
    forms = (name, re.sub(r"s$", "", name), re.sub(r"es$", "", name), re.sub(r"^[オ御]", "", name))
    return next((_labels()[form] for form in forms if form in _labels()), None)


def same_thing(first: str, second: str) -> bool:
    return (label_of(first) or spelling(first)) == (label_of(second) or spelling(second))


@cache
def _labels() -> dict[str, str]:
    return {
        spelling(name): label
        for things in kinds().values()
        for label, names in things.items()
        for name in names
    }
