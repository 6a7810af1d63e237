"""What an arm and its hand are doing, as numbers that do not depend on place, size or side."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize

from pointing_zoo.features.landmarks import (
    EAR,
    ELBOW,
    HIP,
    INDEX,
    KNEE,
    NOSE,
    PINKY,
    SHOULDER,
    THUMB,
    WRIST,
    Landmarks,
    pixels_per_metre,
)

ARM_FEATURES, HAND_FEATURES = 117, 89

# The body as the left arm has it, then as the right one does: its own side first.
_PAIRS = (EAR, SHOULDER, ELBOW, WRIST, PINKY, INDEX, THUMB, HIP, KNEE)
_POINTS = [[NOSE, *(pair + (side + other) % 2 for pair in _PAIRS for other in (0, 1))] for side in (0, 1)]
_NOSE, _EAR, _SHOULDER, _ELBOW, _WRIST, _PINKY, _INDEX, _THUMB, _HIP, _KNEE = 0, *range(1, 19, 2)
_LIMBS = (
    (_SHOULDER, _ELBOW),
    (_ELBOW, _WRIST),
    (_SHOULDER, _WRIST),
    (_WRIST, _INDEX),
    (_PINKY, _THUMB),
    (_SHOULDER + 1, _SHOULDER),
    (_SHOULDER, _HIP),
    (_EAR, _NOSE),
    (_NOSE, _WRIST),
    (_WRIST + 1, _WRIST),
)
_STARTS, _ENDS = (list(points) for points in zip(*_LIMBS, strict=True))


class _Arm(NamedTuple):
    """One body twice, `[..., step, arm, ...]`, with the left arm's view mirrored to look like the right's."""

    flat: Tensor  # [point, 2]: the picture, in metres
    solid: Tensor  # [point, 3]
    hand_flat: Tensor  # [point, 3]
    hand_solid: Tensor
    scale: Tensor  # [1]: pixels a metre


def gesture_features(landmarks: Tensor, hands: bool = True) -> Tensor:
    """From `[..., step, LANDMARK_SIZE]` to `[..., step, arm, feature]`. A step sees the one before it."""
    seen = Landmarks(landmarks)
    pixels, metres = seen.body_pixels[..., _POINTS, :], seen.body_metres[..., _POINTS, :]
    scale = pixels_per_metre(seen).clamp(min=1.0)[..., None, None]
    mirror = landmarks.new_tensor([[[-1, 1, 1]], [[1, 1, 1]]])
    to_metres = mirror / scale[..., None]
    arm = _Arm(
        pixels * to_metres[..., :2],
        metres * mirror,
        seen.hand_pixels * to_metres,
        seen.hand_metres * mirror,
        scale,
    )
    present = (seen.presence > 0)[..., None, None]
    parts = [*_shape(arm), *_sight(seen, pixels, scale), *_movement(arm, present)]
    if hands:
        parts.append(_hand(arm, seen))
    return torch.cat(parts, -1).clamp(-5, 5) * present


def _unit(vectors: Tensor) -> Tensor:
    return normalize(vectors, dim=-1, eps=1e-4)


def _dot(first: Tensor, second: Tensor) -> Tensor:
    return (first * second).sum(-1)


def _shape(arm: _Arm) -> list[Tensor]:
    parts = []
    for points in (arm.flat, arm.solid):
        limbs = points[..., _ENDS, :] - points[..., _STARTS, :]
        directions = _unit(limbs)
        angles = _dot(directions[..., [0, 1, 2, 2, 0], :], directions[..., [1, 3, 6, 7, 6], :])
        parts += [directions.flatten(-2), 3 * limbs.norm(dim=-1), angles]
    # The arm on the body's own axes, which are the same from every viewpoint.
    outward = directions[..., 5, :]
    forward = _unit(torch.linalg.cross(outward, directions[..., 6, :]))
    gaze = _unit(arm.solid[..., _NOSE, :] - arm.solid[..., _EAR : _EAR + 2, :].mean(-2))
    for axis in (outward, forward, gaze):
        parts.append(_dot(directions[..., :3, :], axis[..., None, :]))
    return [*parts, 2 * (arm.flat[..., _KNEE, :] - arm.flat[..., _HIP, :])]


def _sight(seen: Landmarks[Tensor], pixels: Tensor, scale: Tensor) -> list[Tensor]:
    """How far the arm can be trusted: what is hidden, outside the picture, or tiny."""
    points = [_NOSE, _SHOULDER, _ELBOW, _WRIST, _INDEX, _HIP]
    places, size = pixels[..., points, :], seen.size[..., None, None, :]
    margins = torch.minimum(places, size - places).amin(-1) / scale
    return [
        seen.visibility[..., _POINTS][..., points],
        torch.tanh(8 * margins),
        torch.log(scale / 200).expand_as(margins[..., :1]),
    ]


def _movement(arm: _Arm, present: Tensor) -> list[Tensor]:
    def change(values: Tensor) -> Tensor:
        followed = present[..., 1:, :, :] & present[..., :-1, :, :]
        changes = (values[..., 1:, :, :] - values[..., :-1, :, :]) * followed
        return torch.cat([torch.zeros_like(values[..., :1, :, :]), changes], -3)

    # Places are compared in pixels, because the estimate of scale jitters.
    reach = (arm.flat - arm.flat[..., _SHOULDER, None, :]) * arm.scale[..., None]
    moves = [change(reach[..., point, :]) / arm.scale for point in (_ELBOW, _WRIST, _INDEX)]
    moves.append(change(arm.solid[..., _WRIST, :] - arm.solid[..., _SHOULDER, :]))
    return [
        *(torch.tanh(6 * move) for move in moves),
        *(torch.log1p(30 * move.norm(dim=-1, keepdim=True)) for move in moves),
    ]


def _hand(arm: _Arm, seen: Landmarks[Tensor]) -> Tensor:
    parts = []
    for hand, body in ((arm.hand_flat, arm.flat), (arm.hand_solid, arm.solid)):
        points = hand - hand[..., :1, :]
        fingers = points[..., 1:, :].unflatten(-2, (5, 4))
        bones = _unit(fingers[..., 1:, :] - fingers[..., :-1, :])
        knuckles, tips = fingers[..., 0, :], fingers[..., 3, :]
        palm = knuckles[..., 1:, :].norm(dim=-1).mean(-1, keepdim=True) + 1e-4
        stretch = tips.norm(dim=-1) / palm
        lead = stretch[..., 1:2] - stretch[..., 2:].mean(-1, keepdim=True)
        normal = torch.linalg.cross(knuckles[..., 1, :], knuckles[..., 4, :])
        axes = _unit(
            torch.stack(
                [
                    tips[..., 1, :] - knuckles[..., 1, :],
                    knuckles[..., 2, :],
                    normal,
                    tips[..., 0, :] - knuckles[..., 0, :],
                ],
                -2,
            )
        )
        forearm = _unit(body[..., _WRIST, :] - body[..., _ELBOW, :])[..., None, :]
        parts += [
            2 * (stretch - 1.3),
            3 * lead,
            _dot(bones[..., 0, :], bones[..., 2, :]),
            _dot(bones[..., 0, :], _unit(knuckles)),
            (tips[..., 1:, :] - tips[..., :-1, :]).norm(dim=-1) / palm,
            axes.flatten(-2),
            _dot(_unit(axes[..., : forearm.shape[-1]]), forearm),
            _dot(axes[..., 1:, :], axes[..., :1, :]),
            12 * palm,
        ]
    offset = arm.hand_flat[..., 0, :2] - arm.flat[..., _WRIST, :]
    presence = seen.hand_presence[..., None]
    own_side = (2 * seen.handedness - 1) * presence.new_tensor([-1, 1])
    parts += [
        torch.tanh(10 * offset),
        2 * (arm.hand_flat[..., 8, :2] - arm.flat[..., _SHOULDER, :]),
        own_side[..., None],
    ]
    # A doubtful reading still tells a little, so it is damped rather than dropped.
    read = (presence > 0).to(presence.dtype)
    return torch.cat(
        [
            torch.cat(parts, -1) * read * (0.3 + 0.7 * presence),
            2 * presence,
            read,
            presence.sqrt(),
            (presence > 0.5) * read,
        ],
        -1,
    )
