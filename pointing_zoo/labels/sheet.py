"""What every label format is read into."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

NO_TIER = ""  # the one tier of a format that has none
OUT_OF_VIEW = "out of view"  # as a target
SUGGESTED = "pointing-zoo"  # starts the name of each tier that `predict` writes


class Mark(NamedTuple):
    start: float  # seconds of the video
    end: float
    value: str = ""
    arm: str | None = None
    target: dict[str, Any] | None = None  # its `box`, which is None for out of view, and perhaps `step`


@dataclass
class Sheet:
    """What one label file says of one video."""

    source: Path
    media: list[str] = field(default_factory=list)  # the file's names for its video, best first
    tiers: dict[str, list[Mark]] = field(default_factory=dict)
    people: dict[str, set[str]] = field(default_factory=dict)  # by tier
    split: str = ""
    condition: str = ""
    utterances: list[dict[str, Any]] = field(default_factory=list)


def free_tier_name(taken: list[str]) -> str:
    """Earlier suggestions may have been corrected since, so they are never replaced."""
    names = (SUGGESTED, *(f"{SUGGESTED} {number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)
