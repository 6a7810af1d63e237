"""One person's whole movement through a clip: a posture, and acts with pauses between them."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from pointing_zoo.simulation.arms import ARM_SIZE, WRIST, spreads
from pointing_zoo.simulation.chance import log_uniform, pick, wander
from pointing_zoo.simulation.look_alikes import look_alike, resting_arms, talk_with_hands
from pointing_zoo.simulation.pointing import point
from pointing_zoo.simulation.script import Act, Keys, Script
from pointing_zoo.simulation.skeleton import Motion


class Posture(NamedTuple):
    weight: float
    thigh: tuple[float, float, float]  # (outward, forward, up)
    shin: tuple[float, float, float]
    recline: tuple[float, float] = (0, 0)  # degrees, least and most
    lift: float = 0.0  # metres; the height of the sofa or bed that it may be held on


POSTURES = {
    "standing": Posture(10, (0.06, 0.02, -1), (0.03, -0.05, -1)),
    "walking": Posture(3, (0.03, 0.05, -1), (0, -0.1, -1)),
    "sitting": Posture(4.5, (0.2, 1, -0.08), (0, 0.05, -1), (0, 18)),
    "cross-legged": Posture(1.3, (0.8, 0.75, 0.1), (-1, 0.05, -0.15), (0, 8)),
    "kneeling": Posture(0.4, (0.12, 1, -0.4), (0, -1, 0)),
    "reclining": Posture(1.2, (0.12, 1, 0.15), (0, 1, -0.2), (25, 60), 0.4),
}
SQUAT = np.array([[0.3, 1, -0.25], [0, -0.55, -1]])
TURNS = {"standing": 0.2, "walking": 0.7}
PLAIN_ACTS = {point: 1.0}
VARIED_ACTS = {point: 3.7, look_alike: 5.4, talk_with_hands: 0.9}
BYSTANDER_ACTS = {talk_with_hands: 1.0}


class Performance(NamedTuple):
    posture: str
    motion: Motion
    acts: list[Act]


def perform(rng: Generator, times: np.ndarray, role: str) -> Performance:
    """`role` is "upright" (stands and only points), "varied" or "bystander"."""
    name = pick(rng, {name: posture.weight for name, posture in POSTURES.items()})
    name = name if role == "varied" else "standing"
    posture, seated = POSTURES[name], name not in ("standing", "walking")
    slouch = rng.normal([8 if seated else 1, 0, 0], [7, 3, 6] if seated else [3, 1.5, 4])
    script = Script(
        resting_arms(rng, seated),
        slouch,
        rng.uniform(*posture.recline),
        log_uniform(rng, 0.7, 1.3),
        rng.uniform(-2, 1.2),
    )
    acts = {"upright": PLAIN_ACTS, "varied": VARIED_ACTS, "bystander": BYSTANDER_ACTS}[role]
    pause = 2.5 if role != "varied" or name == "walking" else 0.6
    while script.now < times[-1]:
        if rng.random() < 0.15:
            script.rests = resting_arms(rng, seated)
        pick(rng, acts)(rng, script, int(rng.random() < 0.55))
        script.now += rng.exponential(pause) + (role != "varied")

    arms = np.stack([keys.at(times, arc=rng.uniform(0.05, 1)) for keys in script.arms], 1)
    arms += wander(rng, times, 2 * ARM_SIZE, 0.7).reshape(arms.shape) * spreads(0.04) * rng.uniform(0.1, 0.45)
    legs = np.array([posture.thigh, posture.shin]) + rng.normal(0, 0.1 if seated else 0.04, (2, 2, 3))
    squat = script.squat.at(times)[:, None, None] * (not seated)
    motion = Motion(
        place=wander(rng, times, 3, 0.2) * [0.02, 0.02, 0] * (not seated)
        + [0, 0, posture.lift * (rng.random() < 0.6)],
        heading=np.zeros(len(times)) if seated else _turning(rng, times, TURNS[name] * (role == "varied")),
        recline=script.recline,
        trunk=script.trunk.at(times) + wander(rng, times, 3, 0.3) * 1.5,
        head=script.head.at(times) + wander(rng, times, 3, 0.4) * [5, 3, 9] + [script.recline / 2, 0, 0],
        legs=legs + squat * (SQUAT - legs),
        arms=arms,
    )
    if name == "walking":
        _walk(rng, times, motion)
    return Performance(name, motion, script.acts)


def _turning(rng: Generator, times: np.ndarray, chance: float) -> np.ndarray:
    heading, start = Keys([0]), rng.uniform(0, times[-1])
    heading.move(start, start + rng.uniform(0.8, 2.5), [rng.normal(0, 90) * (rng.random() < chance)])
    return heading.at(times)[:, 0] + 3 * wander(rng, times, 1, 0.2)[:, 0]


def _walk(rng: Generator, times: np.ndarray, motion: Motion) -> None:
    """Add a few seconds of walking, which passes the origin halfway."""
    effort, start = Keys([0]), rng.uniform(-2, times[-1] - 2)
    effort.move(start, start + 0.6, [rng.uniform(0.5, 1)])
    stop = start + rng.uniform(2.5, 6.5)
    effort.move(stop, stop + 0.6, [0])
    amount = effort.at(times)
    heading = np.radians(motion.heading)
    steps = 0.8 * amount * np.diff(times, prepend=times[0])[:, None]
    path = np.cumsum(steps * np.column_stack([np.sin(heading), -np.cos(heading)]), 0)
    motion.place[:, :2] += path - path.mean(0)
    phase = 2 * np.pi * rng.uniform(0.7, 1) * times[:, None] + [0, np.pi]
    motion.legs[:, :, 0, 1] += 0.38 * amount * np.sin(phase)
    motion.legs[:, :, 1, 1] += amount * (0.35 * np.sin(phase) - 0.6 * np.cos(phase).clip(0))
    wrists = motion.arms[:, :, WRIST]
    wrists[..., 1] -= rng.uniform(0.1, 0.4) * amount * np.sin(phase) * (wrists[..., 2] < -0.85)
