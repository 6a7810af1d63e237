"""Everything else that people do with their arms."""

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import yaml
from numpy.random import Generator

from pointing_zoo.simulation.arms import AIM, ELBOW, HANDS, PALM, WRIST, arm_pose, variation
from pointing_zoo.simulation.chance import log_uniform, pick
from pointing_zoo.simulation.geometry import UP, turn, unit
from pointing_zoo.simulation.script import Act, Script


@cache
def gestures() -> dict[str, dict[str, Any]]:
    return yaml.safe_load((files(__package__) / "gestures.yaml").read_text("utf-8"))


def resting_arms(rng: Generator, seated: bool) -> list[np.ndarray]:
    rests = gestures()["rests"]
    rest = rests[pick(rng, {name: rest["weights"][seated] for name, rest in rests.items()})]
    other = rest if rng.random() < rest["both"] else rests["lap" if seated else "hanging"]
    poses = [arm_pose(rng, **each["pose"]) + variation(rng, 0.04) for each in (rest, other)]
    return poses[:: pick(rng, [1, -1])]


def look_alike(rng: Generator, script: Script, side: int) -> None:
    table = gestures()["look_alikes"]
    name = pick(rng, {name: gesture["weight"] for name, gesture in table.items()})
    gesture, start = table[name], script.now
    both = rng.random() < gesture.get("both", 0)
    lag = int(rng.random() < gesture.get("alternate", 0))
    poses, unlike = _poses(rng, gesture), variation(rng, 0.025)
    travel = rng.uniform(0.4, 0.9) * script.pace * gesture.get("slow", 1)
    beat = gesture.get("beat", 1.0) * log_uniform(rng, 0.75, 1.4)
    lasts = log_uniform(rng, *gesture.get("lasts", (0.7, 3)))

    lean = np.array(gesture.get("trunk", (0, 0, 0))) * [1, 2 * side - 1, 1] * rng.uniform(0.3, 1.3)
    script.trunk.move(start, start + travel, script.slouch + lean)
    script.squat.move(start, start + travel, [gesture.get("squat", 0) * rng.uniform(0.3, 1.2)])
    gaze = np.array([-20 * poses[0][WRIST][2], 0, 50 * poses[0][WRIST][0] * (1 - 2 * side)])
    script.head.move(start, start + travel, gesture.get("head", gaze * (rng.random() < 0.3)))
    if "other" in gesture:
        script.arms[1 - side].move(start, start + travel, arm_pose(rng, **gesture["other"]) + unlike)
    beats = len(poses) if gesture.get("once") or len(poses) == 1 else 2 + round(lasts / beat)
    for count in range(beats):
        end, slip = script.now + (beat if count else travel), variation(rng) * 0.35
        script.arms[side].move(script.now, end, poses[count % len(poses)] + slip)
        if both:
            script.arms[1 - side].move(script.now, end, poses[(count + lag) % len(poses)] + slip + unlike)
        script.now = end
    script.now += lasts if len(poses) == 1 else 0
    script.relax(travel * rng.uniform(0.9, 1.3))
    prop = pick(rng, gesture.get("prop", [None]))
    script.acts.append(Act(name, start, script.now, side, gesture.get("talk", "any"), prop))


def _poses(rng: Generator, gesture: dict[str, Any]) -> list[np.ndarray]:
    first = dict(gesture["poses"][0])
    if isinstance(first.get("hand"), list):
        first["hand"] = pick(rng, first["hand"])
    manner = variation(rng, gesture.get("loose", 0.05))
    around = turn(UP, -rng.uniform(*gesture.get("around", (0, 0))))
    poses = [arm_pose(rng, **first | pose) + manner for pose in gesture["poses"]]
    for pose in poses:
        for part in (WRIST, AIM, PALM):
            pose[part] = around @ pose[part]
    return poses


def talk_with_hands(rng: Generator, script: Script, side: int) -> None:
    """Quick, free movements before the chest: open-handed beats, or the many shapes of signing."""
    signing, start = rng.random() < 0.45, script.now
    shapes = list(HANDS) if signing else ["open", "relaxed", "relaxed", "flat", "claw", "pinch", "grasp"]
    other_arm = pick(rng, {"rests": 3, "mirrors": 4, "free": 3})
    centre, spread = (
        ([-0.12, 0.45, -0.12], [0.17, 0.09, 0.22]) if signing else ([0.08, 0.5, -0.38], [0.2, 0.1, 0.16])
    )

    def free_pose() -> np.ndarray:
        hand = pick(rng, shapes)
        # A finger that stays level and aims away from the body would be a point.
        upright = "index" in hand or hand == "two fingers"
        aim = unit(rng.normal([-0.4, 0, 1], 0.3)) if upright else rng.normal([0, 0.1, 0.15], 0.3)
        pose = arm_pose(rng, rng.normal(centre, spread), hand, aim=aim, palm=rng.normal([-0.5, 0, 0.1], 0.7))
        pose[WRIST][1] = max(pose[WRIST][1], 0.33)
        pose[ELBOW][0] += rng.uniform(0, 0.6)
        return pose

    pose, finish = free_pose(), start + log_uniform(rng, 1.2, 4.5)
    while script.now < finish:
        end = script.now + rng.uniform(0.25, 0.6) * script.pace
        pose = free_pose() if rng.random() < 0.6 else pose + variation(rng, 0.08)
        script.arms[side].move(script.now, end, pose)
        if other_arm != "rests":
            other = pose + variation(rng, 0.03) if other_arm == "mirrors" else free_pose()
            script.arms[1 - side].move(script.now, end, other)
        script.now = end + rng.exponential(0.15)
    script.relax(rng.uniform(0.4, 0.8))
    script.acts.append(Act("talk with hands", start, script.now, side, "any" if signing else "chat"))
