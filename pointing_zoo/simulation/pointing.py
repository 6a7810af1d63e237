"""The ways in which people point."""

import numpy as np
from numpy.random import Generator

from pointing_zoo.simulation.arms import CURLS, ELBOW, WRIST, arm_pose, variation
from pointing_zoo.simulation.chance import log_uniform, pick
from pointing_zoo.simulation.geometry import across, bearing, unit
from pointing_zoo.simulation.script import Act, Script
from pointing_zoo.simulation.skeleton import SIDE_AXES, bent

FINGERS = {"index": 5.0, "loose index": 2.0, "index and thumb": 2.0, "two fingers": 0.3}
# Only an arm that is held out can point without a finger: a bent one would just be talking.
WHOLE_HANDS = {"flat": 1.2, "open": 0.5, "relaxed": 0.25, "fist": 0.45}
# Shares of the raising and the lowering at which the hand is nine tenths of the way up.
ARRIVED, LEFT_OFF = 0.75, 0.25


def point(rng: Generator, script: Script, side: int) -> None:
    """Raise the arm, indicate one thing or several, and lower it."""
    style = pick(rng, {"straight": 5.5, "soft": 2.2, "bent": 2.3})
    hand = pick(rng, FINGERS if style == "bent" else FINGERS | WHOLE_HANDS)
    manner, looks = variation(rng, 0.02), rng.random() < 0.6
    manner[CURLS][1] = abs(manner[CURLS][1])
    azimuth, elevation = _choose_direction(rng, hand in FINGERS)
    lowest = -28 if style == "bent" else -52  # any lower, and the arm just hangs
    elevation = max(elevation, lowest + rng.uniform(0, 10))

    def aim(seconds: float, back: float = 0.0) -> np.ndarray:
        direction = bearing(azimuth, elevation) @ SIDE_AXES[side]
        leftwards = azimuth * (1 - 2 * side)
        twist = leftwards * (0.3 if azimuth < 0 else 0.15 * looks) + (side - 0.5) * 12 * direction[1] ** 2
        trunk = script.slouch + np.array([max(-elevation, 0) * 0.2, 0, twist])
        local = SIDE_AXES[side] @ bent(trunk - [script.recline, 0, 0]).T @ direction
        pose = _pose(np.random.default_rng(habit), local, style, hand) + manner
        pose[WRIST] -= back * local
        end = script.now + seconds
        script.arms[side].move(script.now, end, pose)
        script.trunk.move(script.now, end, trunk)
        if looks:
            script.head.move(
                script.now - 0.2, end, [-0.5 * elevation, 0, np.clip(leftwards - twist, -70, 70)]
            )
        script.now = end
        return direction

    habit = rng.integers(2**32)
    rise = rng.uniform(0.4, 0.95) * script.pace
    start = script.now + ARRIVED * rise
    direction = aim(rise)
    for remaining in reversed(range(pick(rng, {1: 8, 2: 1.5, 3: 0.5}))):
        hold = log_uniform(rng, 0.2, 0.8) if rng.random() < 0.25 else log_uniform(rng, 0.8, 3.2)
        during = pick(rng, {"hold": 7, "jab": 1.2, "sweep": 1.5})
        if during == "jab":
            for _ in range(round(hold / 0.5)):
                aim(0.25, back=rng.uniform(0.05, 0.16))
                aim(0.25)
        elif during == "sweep":
            for _ in range(rng.integers(1, 4)):
                azimuth, elevation = _nearby(rng, azimuth, elevation, lowest)
                direction = aim(0.6 + 0.7 * hold)
        script.now += hold if during == "hold" else 0.2
        fall = rng.uniform(0.45, 1.0) * script.pace
        end = script.now + (fall / 2 if remaining else LEFT_OFF * fall)
        script.acts.append(Act("point", start, end, side, "instruction", direction=direction))
        if remaining:
            azimuth, elevation = _nearby(rng, azimuth, elevation, lowest)
            start, direction = end, aim(fall)
    script.relax(fall)


def _choose_direction(rng: Generator, with_finger: bool) -> tuple[float, float]:
    """Degrees outward from straight ahead, and above level."""
    low, high = pick(rng, {(-25, 35): 3.5, (35, 70): 2, (70, 105): 3, (-80, -25): 1.5})
    elevation = pick(
        rng,
        {rng.normal(0, 11): 6.5, rng.uniform(-52, -20): 2.6, rng.uniform(18, 52 if with_finger else 35): 0.9},
    )
    return rng.uniform(low, high), elevation


def _nearby(rng: Generator, azimuth: float, elevation: float, lowest: float) -> tuple[float, float]:
    return np.clip(azimuth + rng.normal(0, 35), -75, 105), np.clip(elevation + rng.normal(0, 9), lowest, 45)


def _pose(rng: Generator, direction: np.ndarray, style: str, hand: str) -> np.ndarray:
    """`direction` is from the chest."""
    down = across(np.array([0, -0.05, -1.0]), direction)
    inward = np.cross(direction, down)
    roll = np.radians(rng.uniform(-15, 170 if hand in ("flat", "open") else 95))
    palm = np.cos(roll) * down + np.sin(roll) * inward
    pose = arm_pose(rng, direction, hand, aim=0.7 * direction, palm=palm)
    if style == "straight":
        pose[WRIST] = unit(direction + rng.uniform(-0.1, 0.12) * down) * rng.uniform(0.96, 1.03)
    elif style == "soft":
        pose[WRIST] = unit(direction + rng.uniform(0, 0.35) * down) * rng.uniform(0.8, 0.96)
    else:
        upper = unit(np.array([0.2, 0.25, -1]) + rng.uniform(0, 1.1) * direction * [1, 1, 0])
        fore = unit(direction - rng.uniform(0, 0.6) * down + [0, 0.15, 0])
        pose[WRIST], pose[ELBOW] = 0.52 * upper + 0.48 * fore, 2 * upper
    if pose[WRIST][0] < -0.1:  # round the chest, not through it
        pose[WRIST][1] = max(pose[WRIST][1], 0.42)
    return pose
