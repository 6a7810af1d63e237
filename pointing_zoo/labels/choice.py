"""Which tiers and values mean pointing."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from pointing_zoo.errors import LabelError
from pointing_zoo.labels.sheet import NO_TIER, SUGGESTED, Mark, Sheet
from pointing_zoo.labels.text import plain

POINTING = ("point", "points", "pointing", "deictic", "指さし", "指差し", "ゆびさし")
ARM_VALUES = {f"{side} {limb}": side for side in ("left", "right") for limb in ("arm", "hand")}
NOT_POINTING = re.compile(r"(no|not|non)[ _-]?(point|pointing|ne)?|none|false|0|なし")
ANNOTATED, UNSURE = "annotated", "unsure"  # as a value, or as the name of a tier
EVERY_VALUE = "*"


@dataclass(frozen=True)
class LabelChoice:
    """What a user may have to say about their labels. What is left out is worked out, or asked for."""

    tier: str | Sequence[str] = ()
    values: str | Sequence[str] = ()
    frame_rate: float | None = None  # of a Label Studio project
    labels: str | Path | None = None  # a file or folder, if they are not with the videos


AUTOMATIC = LabelChoice()


def role(tier: str, mark: Mark) -> str | None:
    return next((word for word in (ANNOTATED, UNSURE) if word in (plain(tier), plain(mark.value))), None)


def choose_tiers(sheets: list[Sheet], choice: LabelChoice) -> set[str]:
    sizes = Counter[str]()
    for tier, marks in (each for sheet in sheets for each in sheet.tiers.items()):
        sizes[plain(tier)] += sum(not role(tier, mark) for mark in marks)
    if asked := _set(choice.tier):
        return _present(asked, sizes, "tier")
    own = {tier for tier in sizes.keys() - {NO_TIER, ANNOTATED, UNSURE} if not tier.startswith(SUGGESTED)}
    likely = own.intersection(POINTING) or {tier for tier in own if sizes[tier]} or own - {"default"} or own
    if len(likely) > 1 and not likely <= set(POINTING):
        raise LabelError(f"choose the tiers with pointing, with --tier. There are: {_listed(sizes)}")
    return likely | {NO_TIER}


def choose_values(sheets: list[Sheet], tiers: set[str], choice: LabelChoice) -> set[str]:
    found = Counter(
        plain(mark.value)
        for sheet in sheets
        for tier, marks in sheet.tiers.items()
        for mark in marks
        if plain(tier) in tiers and not role(tier, mark)
    )
    if asked := _set(choice.values):
        return set(found) if EVERY_VALUE in asked else _present(asked, found, "value")
    clear = {value for value in found if value in POINTING or value in ARM_VALUES}
    others = {value for value in found.keys() - clear if not NOT_POINTING.fullmatch(value)}
    if others <= {""} or (len(others) == 1 and not clear and tiers.intersection(POINTING)):
        return clear | others
    # Beside clear points, "wave" is something else; "pointng" or "point 2" may not be.
    if clear and not any(_resembles_pointing(value) for value in others):
        return clear
    raise LabelError(
        f"choose the values that mean pointing, with --values ('*' is all). There are: {_listed(found)}"
    )


def _resembles_pointing(value: str) -> bool:
    return (
        len(value) < 3 or any(word in value for word in POINTING) or bool(get_close_matches(value, POINTING))
    )


def _set(names: str | Iterable[str]) -> set[str]:
    return {plain(name) for name in ([names] if isinstance(names, str) else names)}


def _present(asked: set[str], found: Counter[str], kind: str) -> set[str]:
    if missing := sorted(asked - found.keys()):
        raise LabelError(f"there is no {kind} {missing[0]!r}. There are: {_listed(found)}")
    return asked


def _listed(counts: Counter[str]) -> str:
    shown = ", ".join(f"{name[:40]!r} ({count})" for name, count in counts.most_common(30))
    return (shown or "none") + f" and {len(counts) - 30} more" * (len(counts) > 30)
