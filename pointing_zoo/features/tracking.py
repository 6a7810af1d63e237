"""Following up to four people from step to step."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np

from pointing_zoo.features.body import MIN_PRESENCE, Body, read_body
from pointing_zoo.features.changes import ChangeWatcher
from pointing_zoo.features.crops import Crop
from pointing_zoo.features.landmarks import (
    EAR,
    NOSE,
    SHOULDER,
    Landmarks,
    forgotten,
    nobody,
    pixels_per_metre,
)
from pointing_zoo.features.lookout import Lookout, views_for_lost
from pointing_zoo.features.people import Find, find_people

MOST_PEOPLE = 4
MOST_SLOTS = 2 * MOST_PEOPLE  # after a cut, the old slots must rest while new ones fill
# Furniture passes for a person in a close view, so a find there must be surer on both counts.
SURE_SCORE, SURE_PRESENCE = 0.5, 0.97
SAME_PERSON = 0.2  # metres in the picture between heads and between shoulders
SAME_TRACK = 1.0  # the drift within which a find is someone who was just lost
# The landmark model also sees bodies in legs, shadows and coats: faint, upside down, or off the picture.
FAINT, UPSIDE_DOWN, MOST_TRUST = 0.7, np.radians(100), 20
_TRUNK = [NOSE, EAR, EAR + 1, SHOULDER, SHOULDER + 1]

_Found = Iterator[tuple[Crop, list[Find]]]  # each view, with whom it shows


@dataclass
class _Slot:
    crop: Crop | None  # where to look for its person; None once they are forgotten
    seen: int  # the last step with them
    found: int  # the first
    trust: int = 1  # rises with each clear reading, and falls faster with a doubtful one


class Tracker:
    """Call with each step's picture. A person keeps their slot, and the list of slots only grows."""

    def __init__(self, each: Callable[..., Iterator] = map) -> None:
        """`each` is `map`, or a team's."""
        self._each, self._watcher, self._lookout = each, ChangeWatcher(), Lookout()
        self._slots: list[_Slot] = []
        self._bodies: list[Body] = []
        self._step = 0

    def __call__(self, image: np.ndarray) -> list[Landmarks[np.ndarray]]:
        self._step += 1
        change = self._watcher(image)
        for slot in self._slots:
            if change.cut or forgotten(slot.seen, self._step):
                slot.crop = None
        full = len(self._bodies) == MOST_PEOPLE and not change.cut
        # A team searches on one core while it follows on another.
        found = self._search(image, [] if full else self._lookout.views(image, change, self._bodies))
        bodies = self._follow(image)
        self._confirm(image, found, bodies)
        if lost := self._just_lost():
            self._confirm(image, self._search(image, views_for_lost(image, lost[0])), bodies)
        self._bodies = list(bodies.values())
        slots = range(max(len(self._slots), 1))
        return [bodies[slot].landmarks if slot in bodies else nobody(image) for slot in slots]

    def _follow(self, image: np.ndarray) -> dict[int, Body]:
        """When two tracks land on one body, the one that was there last, and then longest, keeps it."""
        slots, bodies = self._slots, dict[int, Body]()
        followed = [index for index, slot in enumerate(slots) if slot.crop]
        followed.sort(key=lambda index: (-slots[index].seen, slots[index].found))
        read = self._each(partial(read_body, image), [slots[index].crop for index in followed])
        for index, body in zip(followed, read, strict=True):
            if body and len(bodies) < MOST_PEOPLE and not any(_same(body, each) for each in bodies.values()):
                bodies[index], slots[index].crop, slots[index].seen = body, body.crop, self._step
        for index, body in bodies.items():
            change = -2 if _doubtful(body, bodies) else 1
            slots[index].trust = min(max(slots[index].trust + change, -1), MOST_TRUST)
        # Whoever is alone in view gets the benefit of the doubt.
        if any(slots[index].trust > 0 for index in bodies):
            for index in [index for index in bodies if slots[index].trust < 0]:
                del bodies[index]
                slots[index].crop = None
        return bodies

    def _just_lost(self) -> list[Crop]:
        return [slot.crop for slot in self._slots if slot.crop and slot.seen == self._step - 1]

    def _search(self, image: np.ndarray, views: list[Crop]) -> _Found:
        return self._each(lambda view: (view, list(islice(find_people(image, view), MOST_PEOPLE))), views)

    def _confirm(self, image: np.ndarray, found: _Found, bodies: dict[int, Body]) -> None:
        for view, finds in found:
            close = view.side < max(image.shape)
            for find in finds:
                sure = find.score > SURE_SCORE
                if len(bodies) == MOST_PEOPLE or (not sure and (close or bodies)) or _known(find, bodies):
                    continue
                # The surer the detector is, the more doubt the landmark model is allowed.
                doubt = (1 - SURE_PRESENCE) * max((1 - SURE_SCORE) / (1 - find.score + 1e-6), 1)
                presence = MIN_PRESENCE if sure and not close and not bodies else 1 - doubt
                body = read_body(image, find.crop)
                if body and body.landmarks.presence >= presence and not (bodies and _doubtful(body, bodies)):
                    self._admit(body, bodies)

    def _admit(self, body: Body, bodies: dict[int, Body]) -> None:
        if any(_same(body, each) for each in bodies.values()):
            return
        slots = dict(enumerate(self._slots))
        lost = {n: slot.crop.drift(body.crop) for n, slot in slots.items() if slot.crop and n not in bodies}
        rested = (n for n, slot in slots.items() if forgotten(slot.seen, self._step))
        near = min(lost.values(), default=SAME_TRACK) < SAME_TRACK
        index = min(lost, key=lost.__getitem__) if near else next(rested, len(slots))
        if index < MOST_SLOTS:
            slot = slots[index] if near else _Slot(None, self._step, self._step)
            self._slots[index : index + 1] = [replace(slot, crop=body.crop, seen=self._step)]
            bodies[index] = body
            self._lookout.found()


def _doubtful(body: Body, bodies: dict[int, Body]) -> bool:
    """A face that lies on somebody else must be clear: most are folds of that person's clothes."""
    face, others = body.landmarks.body_pixels[NOSE], (each for each in bodies.values() if each is not body)
    on_another = any(
        (
            abs(face - np.clip(face, seen.body_pixels.min(0), seen.body_pixels.max(0)))
            < 0.1 * pixels_per_metre(seen)
        ).all()
        for seen, _ in others
    )
    faint = body.landmarks.presence < (SURE_PRESENCE if on_another else FAINT)
    outside = (abs(body.landmarks.body_pixels[_TRUNK] / body.landmarks.size - 0.5) > 0.5).any(1).all()
    return bool(faint or outside or abs(body.crop.angle) > UPSIDE_DOWN)


def _same(first: Body, second: Body) -> bool:
    one, other = (body.landmarks.body_pixels[_TRUNK] for body in (first, second))
    # Means, because a second reading of a body may swap its left and right.
    apart = max(np.linalg.norm((one - other)[part].mean(0)) for part in (slice(3), slice(3, None)))
    return bool(apart < SAME_PERSON * min(pixels_per_metre(body.landmarks) for body in (first, second)))


def _known(find: Find, bodies: dict[int, Body]) -> bool:
    return any(
        np.linalg.norm(find.face - seen.body_pixels[NOSE]) < SAME_PERSON * pixels_per_metre(seen)
        for seen, _ in bodies.values()
    )
