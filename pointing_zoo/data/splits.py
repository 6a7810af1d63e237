"""Dividing recordings so that no person is in two splits."""

import hashlib

from pointing_zoo.data.labels import Labels
from pointing_zoo.errors import LabelError

SPLITS = ("train", "validation", "test")


def split_labels(recordings: list[Labels]) -> dict[str, list[Labels]]:
    """The splits that the labels give, or else 70, 10 and 20% of the people. None is empty."""
    places: dict[str, str] = {}
    for each in recordings:
        if each.split and places.setdefault(each.person, each.split) != each.split:
            raise LabelError(
                f"{each.person} is in both {places[each.person]} and {each.split}; keep a person in one split"
            )
    if not places:
        # Ordered by hash, so that neither names nor the order of rows matter.
        people = sorted(
            {each.person for each in recordings},
            key=lambda name: hashlib.sha256(ascii(name).encode()).digest(),
        )
        validation = max(round(0.1 * len(people)), len(people) > 1)
        test = max(round(0.2 * len(people)), len(people) > 2)
        places = dict(zip(people, ["validation"] * validation + ["test"] * test, strict=False))
    splits = {
        name: [each for each in recordings if places.get(each.person, "train") == name] for name in SPLITS
    }
    return {name: members for name, members in splits.items() if members}
