"""From a description of movement to the place and rotation of every bone."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pointing_zoo.simulation.arms import AIM, CURLS, ELBOW, PALM, SPREAD, WRIST
from pointing_zoo.simulation.bodies import SIDES, Body, rig
from pointing_zoo.simulation.geometry import (
    FORWARD,
    LEFT,
    UP,
    across,
    basis,
    halfway,
    rotated,
    swing,
    turn,
    unit,
)

# Rows: (outward, forward, up) for the left side and the right, so that one pose serves both.
SIDE_AXES = np.array([[LEFT, FORWARD, UP], [-LEFT, FORWARD, UP]])
FIST, FLAT = np.array([88, 102, 58]), np.array([-8, -8, -5])  # degrees at a finger's three joints


@dataclass
class Motion:
    """Every array runs over time. Angles are degrees."""

    place: np.ndarray  # [time, 3]: the hips over the floor, and the height of what bears the body
    heading: np.ndarray  # [time], leftwards
    recline: float  # backwards, of the whole trunk
    trunk: np.ndarray  # [time, 3]: lean forwards, bend, twist leftwards
    head: np.ndarray  # [time, 3]: the same, from the chest
    legs: np.ndarray  # [time, side, 2, 3]: the directions of thigh and shin on SIDE_AXES
    arms: np.ndarray  # [time, side, ARM_SIZE], from the chest


class Skeleton(NamedTuple):
    rotations: np.ndarray  # [time, bone, 3, 3], from the rest pose
    joints: np.ndarray  # [time, bone, 3]

    def joint(self, name: str) -> np.ndarray:
        return self.joints[:, rig().names.index(name)]

    def rotation(self, name: str) -> np.ndarray:
        return self.rotations[:, rig().names.index(name)]


def bent(angles: np.ndarray) -> np.ndarray:
    lean, bend, twist = np.moveaxis(angles, -1, 0)
    return turn(UP, twist) @ turn(LEFT, lean) @ turn(FORWARD, bend)


def animate(body: Body, motion: Motion) -> Skeleton:
    heading, hips = turn(UP, motion.heading), np.array([-motion.recline, 0, 0])
    spine = {"root": 0.2, "spine05": 0.45, "spine04": 0.65, "spine03": 0.85, "spine02": 1.0}
    posed = {name: heading @ bent(hips + share * motion.trunk) for name, share in spine.items()}
    chest = posed["spine02"]
    posed |= {"neck01": chest @ bent(motion.head / 2), "head": chest @ bent(motion.head)}
    for index, side in enumerate(SIDES):
        arm = _arm(body, side, motion.arms[:, index], SIDE_AXES[index])
        posed |= {f"{name}.{side}": chest @ rotation for name, rotation in arm.items()}
        leg = _leg(body, side, motion.legs[:, index] @ SIDE_AXES[index])
        posed |= {f"{name}.{side}": heading @ rotation for name, rotation in leg.items()}
    rotations = np.empty((len(heading), len(body.joints), 3, 3))
    joints = np.zeros(rotations.shape[:-1])
    for bone, (name, parent) in enumerate(zip(rig().names, rig().parents, strict=True)):
        rotations[:, bone] = posed[name] if name in posed else rotations[:, parent]
        if parent >= 0:
            joints[:, bone] = joints[:, parent] + rotations[:, parent] @ (
                body.joints[bone] - body.joints[parent]
            )
    bearing = [name.startswith(("toe", "foot", "lowerleg", "upperleg")) for name in rig().names]
    lowest = joints[:, bearing, 2].min(1) - 0.03
    return Skeleton(rotations, joints + (motion.place - lowest[:, None] * UP)[:, None])


def _leg(body: Body, side: str, directions: np.ndarray) -> dict[str, np.ndarray]:
    hip, knee, ankle = (body.joint(f"{name}.{side}") for name in ("upperleg01", "lowerleg01", "foot"))
    return {
        "upperleg01": swing(knee - hip, directions[:, 0]),
        "lowerleg01": swing(ankle - knee, directions[:, 1]),
    }


def _arm(body: Body, side: str, pose: np.ndarray, axes: np.ndarray) -> dict[str, np.ndarray]:
    """Rotations from the chest. The elbow lies where the wrist's distance and the pose's hint put it."""
    shoulder, elbow, wrist = (body.joint(f"{name}.{side}") for name in ("upperarm01", "lowerarm01", "wrist"))
    rest_upper, rest_fore = elbow - shoulder, wrist - elbow
    upper_length, fore_length = np.linalg.norm([rest_upper, rest_fore], axis=1)
    reach = np.linalg.norm(pose[:, WRIST], axis=1, keepdims=True).clip(0.25, 0.999) * (
        upper_length + fore_length
    )
    toward = unit(pose[:, WRIST] @ axes)
    out = across(pose[:, ELBOW] @ axes, toward)
    along = (upper_length**2 - fore_length**2 + reach**2) / (2 * reach)
    upper = along * toward + np.sqrt(np.maximum(upper_length**2 - along**2, 0)) * out
    fore = unit(reach * toward - upper)
    hinge, rest_hinge = np.cross(out, toward), np.cross(rest_upper, rest_fore)
    upper_turn = basis(upper, hinge) @ basis(rest_upper, rest_hinge).T
    fore_turn = basis(fore, hinge) @ basis(rest_fore, rest_hinge).T

    aim = pose[:, AIM] @ axes
    fingers = unit(aim + fore * (1 - np.linalg.norm(aim, axis=1, keepdims=True)).clip(0))
    fingers = unit(fingers + fore * (0.3 - (fingers * fore).sum(1, keepdims=True)).clip(0))  # a wrist's limit
    at_rest = rest_hand(body, side)
    hand = basis(fingers, pose[:, PALM] @ axes) @ at_rest.T
    rolled = swing(rotated(hand, unit(rest_fore)), fore) @ hand
    shrug = turn(np.cross(axes[0], UP), 14 * (unit(upper)[:, 2] + 0.6).clip(0))
    return {
        "clavicle": shrug,
        "upperarm01": halfway(swing(rest_upper, upper), upper_turn),
        "upperarm02": upper_turn,
        "lowerarm01": fore_turn,
        "lowerarm02": halfway(fore_turn, rolled),
        "wrist": hand,
        **{name: hand @ rotation for name, rotation in _fingers(body, side, pose, at_rest).items()},
    }


def rest_hand(body: Body, side: str) -> np.ndarray:
    """Columns: along the fingers, out of the palm, and the axis that fingers curl about."""
    wrist, index, middle, little = (
        body.joint(f"{name}.{side}") for name in ("wrist", "finger2-1", "finger3-1", "finger5-1")
    )
    palm = np.cross(index - wrist, little - wrist) * (-1 if side == "L" else 1)
    return basis(middle - wrist, palm)


def _fingers(body: Body, side: str, pose: np.ndarray, at_rest: np.ndarray) -> dict[str, np.ndarray]:
    along, palm, knuckles = at_rest.T
    thumbward = knuckles * np.sign(
        knuckles @ (body.joint(f"finger2-1.{side}") - body.joint(f"finger5-1.{side}"))
    )
    curls, rotations = pose[:, CURLS].clip(-0.1, 1.05), {}
    for finger, fan in zip((2, 3, 4, 5), (0.22, 0.0, -0.2, -0.42), strict=True):
        rest = body.joint(f"finger{finger}-2.{side}") - body.joint(f"finger{finger}-1.{side}")
        curl = curls[:, finger - 1, None]
        straight = swing(rest, along + thumbward * fan * (pose[:, SPREAD, None] - 0.15) * (1 - curl))
        angles = np.cumsum(curl * (FIST - FLAT) + FLAT * [0, 1, 1], axis=1)
        for joint in range(3):
            rotations[f"finger{finger}-{joint + 1}"] = turn(knuckles, angles[:, joint]) @ straight
    # Each of the thumb's bones, as (along, out of the palm, thumbward): stuck out, and folded in.
    stuck_out = np.array([[0.55, 0.3, 0.8], [0.4, 0.1, 0.9], [0.25, 0, 1]])
    folded = np.array([[0.75, 0.6, 0.3], [0.75, 0.6, -0.2], [0.45, 0.3, -0.85]])
    joints = [body.joint(f"finger1-{joint}.{side}") for joint in (1, 2, 3)]
    for joint, rest in enumerate(np.diff(joints, axis=0)[[0, 1, 1]]):
        direction = stuck_out[joint] + curls[:, :1] * (folded[joint] - stuck_out[joint])
        rotations[f"finger1-{joint + 1}"] = swing(rest, direction @ np.array([along, palm, thumbward]))
    return rotations
