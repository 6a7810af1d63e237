"""Dividing recordings so that no person is in two splits."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator

from pointing_zoo.errors import LabelError
from pointing_zoo.labels.folder import Labels

SPLITS = ("train", "validation", "test")
FOLDS = 5

Splits = dict[str, list[Labels]]


def split_labels(recordings: list[Labels]) -> Splits:
    """The splits that the labels give, or else about 60, 20 and 20%. None is empty."""
    places: dict[str, str] = {}
    for each in recordings:
        if each.split and places.setdefault(each.person, each.split) != each.split:
            raise LabelError(
                f"{each.person} is in both {places[each.person]} and {each.split}; keep a person in one split"
            )
    if not places:
        return next(rotations(recordings, FOLDS))
    splits = {
        name: [each for each in recordings if places.get(each.person, "train") == name] for name in SPLITS
    }
    return {name: members for name, members in splits.items() if members}


def rotations(recordings: list[Labels], folds: int) -> Iterator[Splits]:
    """Cross-validation: each fold is the test split once, with the next one for validation."""
    dealt = _deal(recordings, folds)
    for _ in range(len(dealt)):
        held_out = dict(zip(("validation", "test"), reversed(dealt[1:]), strict=False))
        yield {"train": [each for fold in dealt[: len(dealt) - len(held_out)] for each in fold], **held_out}
        dealt = dealt[1:] + dealt[:1]


def by_person(recordings: list[Labels]) -> bool:
    """Three splits need three people who point. With fewer, recordings are dealt singly."""
    return len({each.person for each in recordings if each.points}) >= len(SPLITS)


def _deal(recordings: list[Labels], folds: int) -> list[list[Labels]]:
    """Folds with like numbers of points, and then of recordings."""
    groups, together = defaultdict(list), by_person(recordings)
    for each in recordings:
        groups[each.person if together else each.name].append(each)

    def points(members: list[Labels]) -> int:
        return sum(len(each.points) for each in members)

    pointing = sum(points(group) > 0 for group in groups.values())
    dealt: list[list[Labels]] = [[] for _ in range(min(folds, max(pointing, len(SPLITS)), len(groups)))]
    # Ties go by hash, so that neither names nor the order of rows matter.
    for key in sorted(
        groups, key=lambda key: (-points(groups[key]), hashlib.sha256(ascii(key).encode()).digest())
    ):
        min(dealt, key=points if points(groups[key]) else len).extend(groups[key])
    return dealt
