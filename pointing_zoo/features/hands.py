"""Reading the hands of bodies that have been found."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from pointing_zoo.features.crops import Crop, crop_model
from pointing_zoo.features.hand_effort import Effort
from pointing_zoo.features.landmarks import INDEX, PINKY, WRIST, Landmarks, pixels_per_metre

RECROP_SIZE, SIZE = 256, 224
SEARCH_METRES = 0.38  # the least that the first crop spans, for hands that point at the camera
HAND_METRES = 0.28
TIGHTNESS = 0.8  # of MediaPipe's crop; a closer one reads small hands more often
FOUND = 0.5

_Reading = tuple[Crop, list[np.ndarray]]


class Hand(NamedTuple):
    body: Landmarks[np.ndarray]
    side: int
    effort: Effort


def read_hands(image: np.ndarray, hands: list[Hand], each: Callable[..., Iterator]) -> None:
    """Fill in their landmarks. `each` is `map`, or a team's."""

    def second_crops(chosen: list[Hand]) -> Iterator[_Reading]:
        return each(lambda hand: _read(image, _direct_crop(hand)), chosen)

    firsts = each(lambda hand: _read(image, _refined_crop(image, hand)), hands)
    persistent = [hand for hand in hands if hand.effort is Effort.PERSIST]
    # A lone hand leaves a team a spare core, which starts on the second crop. `map` waits to be asked.
    early = second_crops(persistent) if len(hands) == 1 else None
    for hand, reading in zip(hands, firsts, strict=True):
        _keep_surer(hand, reading)
    if missed := [hand for hand in persistent if hand.body.hand_presence[hand.side] < FOUND]:
        for hand, reading in zip(missed, early or second_crops(missed), strict=True):
            _keep_surer(hand, reading)


def _read(image: np.ndarray, crop: Crop) -> _Reading:
    return crop, crop_model("hand_landmark_full")(image, crop)


def _keep_surer(hand: Hand, reading: _Reading) -> None:
    (landmarks, side, _), (crop, (rows, presence, handedness, metres)) = hand, reading
    if presence[0] >= landmarks.hand_presence[side]:
        points = rows.reshape(-1, 3) / SIZE
        landmarks.hand_pixels[side, :, :2] = crop.to_picture(points[:, :2])
        landmarks.hand_pixels[side, :, 2] = points[:, 2] * crop.side
        landmarks.hand_metres[side] = crop.unturned(metres.reshape(-1, 3))
        landmarks.hand_presence[side] = max(presence[0], 0.02)
        landmarks.handedness[side] = handedness[0]


def _refined_crop(image: np.ndarray, hand: Hand) -> Crop:
    """The crop that a small model makes of the body's hand points."""
    knuckles, up = _knuckles(hand)
    span = max(5.4 * float(np.linalg.norm(up)), SEARCH_METRES * float(pixels_per_metre(hand.body)))
    rough = Crop.facing(knuckles + 0.54 * up, up, span)
    (points,) = crop_model("hand_recrop")(image, rough)
    centre, rim = rough.to_picture(points.reshape(2, 2) / RECROP_SIZE)
    radius = centre - rim
    return Crop.facing(centre + 0.2 * radius, radius, 2 * TIGHTNESS * float(np.linalg.norm(radius)))


def _direct_crop(hand: Hand) -> Crop:
    return Crop.facing(*_knuckles(hand), HAND_METRES * float(pixels_per_metre(hand.body)))


def _knuckles(hand: Hand) -> tuple[np.ndarray, np.ndarray]:
    """Where the body model puts them, and the way there from the wrist."""
    wrist, pinky, index = hand.body.body_pixels[[WRIST + hand.side, PINKY + hand.side, INDEX + hand.side]]
    knuckles = (2 * index + pinky) / 3
    return knuckles, knuckles - wrist
