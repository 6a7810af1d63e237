"""An arm's pose as one vector, so that poses can be blended.

Directions are (outward, forward, up) from the shoulder, and the wrist's place is in arm lengths.
"""

import numpy as np
from numpy.random import Generator

from pointing_zoo.simulation.chance import pick
from pointing_zoo.simulation.geometry import Numbers

WRIST, ELBOW, AIM, PALM, CURLS, SPREAD = (*(slice(n, n + 3) for n in (0, 3, 6, 9)), slice(12, 17), 17)
ARM_SIZE = 18

# How far each finger is curled, thumb first, and then how far they are spread.
HANDS = {
    "index": (0.95, 0, 0.95, 1, 1, 0.3),
    "loose index": (0.6, 0.04, 0.6, 0.72, 0.75, 0.3),
    "index and thumb": (0.15, 0, 0.9, 0.95, 0.95, 0.4),
    "hooked index": (0.9, 0.6, 0.95, 1, 1, 0.3),
    "two fingers": (0.9, 0, 0, 0.95, 0.95, 0),
    "victory": (1, 0, 0, 1, 1, 1.5),
    "flat": (0.4, 0.02, 0.02, 0.02, 0.02, 0.1),
    "open": (0.1, 0.04, 0.04, 0.06, 0.06, 0.9),
    "relaxed": (0.5, 0.2, 0.28, 0.33, 0.36, 0.4),
    "claw": (0.3, 0.35, 0.35, 0.35, 0.35, 1.2),
    "grasp": (0.65, 0.5, 0.55, 0.58, 0.6, 0.3),
    "pinch": (0.75, 0.5, 0.2, 0.12, 0.08, 0.7),
    "fist": (0.9, 0.98, 1, 1, 1, 0),
    "thumb": (0, 1, 1, 1, 1, 0),
    "horns": (0.1, 1, 1, 1, 0, 1),
}


def arm_pose(
    rng: Generator,
    wrist: Numbers,
    hand: str | list[str] = "relaxed",
    elbow: Numbers = (0.5, -0.35, -1),
    aim: Numbers = (0, 0, 0),
    palm: Numbers = (-1, -0.1, -0.3),
) -> np.ndarray:
    """`elbow` is where the elbow tends, `aim` turns the hand from the forearm, and `palm` faces so."""
    shape = HANDS[hand if isinstance(hand, str) else pick(rng, hand)]
    return np.concatenate([wrist, elbow, aim, palm, shape], dtype=float)


def variation(rng: Generator, wrist: Numbers = 0.05) -> np.ndarray:
    """What makes one performance of a pose differ from another."""
    return rng.normal(size=ARM_SIZE) * spreads(wrist)


def spreads(wrist: Numbers) -> np.ndarray:
    return np.concatenate(
        [np.broadcast_to(wrist, 3), [0.2] * 3, [0.12] * 3, [0.22] * 3, [0.15], [0.05] * 4, [0.2]]
    )
