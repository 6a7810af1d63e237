"""A body drawn on the scene stream's grid, which spans the picture's longer side."""

import torch
from torch import Tensor
from torch.nn.functional import normalize

from pointing_zoo.features.landmarks import (
    EAR,
    ELBOW,
    FINGERTIP,
    HIP,
    KNEE,
    KNUCKLE,
    NOSE,
    SHOULDER,
    WRIST,
    Landmarks,
    aim,
    pixels_per_metre,
)

_NECK, _EYES, _ANKLE = 33, (2, 5), 27
# OpenPose's 19 limbs: one from the neck to the nose, and nine on either side.
_LIMBS = [(_NECK, NOSE)] + [
    limb
    for side, eye in enumerate(_EYES)
    for limb in (
        (_NECK, SHOULDER + side),
        (SHOULDER + side, ELBOW + side),
        (ELBOW + side, WRIST + side),
        (_NECK, HIP + side),
        (HIP + side, KNEE + side),
        (KNEE + side, _ANKLE + side),
        (NOSE, eye),
        (eye, EAR + side),
        (SHOULDER + side, EAR + side),
    )
]
LIMB_FIELDS, AIM_FIELDS, AIM_FACTS = 2 * len(_LIMBS), 16, 10


def limb_fields(seen: Landmarks[Tensor], grid: int) -> Tensor:
    """Part affinity fields `[n, row, column, LIMB_FIELDS]`: unit vectors along each visible limb."""
    neck = seen.body_pixels[:, SHOULDER : SHOULDER + 2].mean(1, keepdim=True)
    points = torch.cat([seen.body_pixels, neck], 1) * grid / seen.size.amax(-1)[:, None, None]
    visible = torch.cat([seen.visibility, seen.visibility[:, SHOULDER, None]], 1) > 0.3
    starts, ends = (list(each) for each in zip(*_LIMBS, strict=True))
    limbs = points[:, ends] - points[:, starts]
    cells = torch.arange(grid, device=points.device) + 0.5
    x, y = (cells[:, None] - points[:, None, starts, axis] for axis in (0, 1))
    x, y, dx, dy = x[:, None], y[:, :, None], limbs[:, None, None, :, 0], limbs[:, None, None, :, 1]
    along = ((x * dx + y * dy) / (dx**2 + dy**2 + 1e-6)).clamp(0, 1)
    near = (x - along * dx) ** 2 + (y - along * dy) ** 2 < 0.75**2
    directions = normalize(limbs, dim=-1) * (visible[:, starts] & visible[:, ends])[..., None]
    return (near[..., None] * directions[:, None, None]).flatten(-2)


def aim_fields(seen: Landmarks[Tensor], side: Tensor, grid: int) -> tuple[Tensor, Tensor]:
    """Where each cell lies from the pointing hand, and `[n, AIM_FACTS]` of how far its aim can be trusted.

    Limb fields leave a network to extend the arm across the picture, which takes depth and data.
    """
    rows, longer = torch.arange(len(side)), seen.size.amax(-1, keepdim=True)
    tip, line = (part[rows, side] for part in aim(seen))
    hand, scale = seen.hand_pixels[rows, side, :, :2], pixels_per_metre(seen).clamp(min=1)[:, None]
    read = seen.hand_presence[rows, side, None]
    elbow, wrist = (seen.body_pixels[rows, joint + side] for joint in (ELBOW, WRIST))
    finger = (hand[:, FINGERTIP] - hand[:, KNUCKLE]) * (read > 0.5)
    lines = torch.stack([line, wrist - elbow, tip - seen.body_pixels[:, NOSE], finger], -1)
    offsets = (cell_centres(grid, tip.device) * longer[:, None, None] - tip[:, None, None]) / scale[
        :, None, None
    ]
    units, distance = normalize(lines, dim=1), offsets.norm(dim=-1, keepdim=True)
    cosines = normalize(offsets, dim=-1) @ units[:, None]
    aside = distance * (1 - cosines[..., :1] ** 2).clamp(min=0).sqrt()
    near = [torch.exp(-aside / 0.2) * (cosines[..., :1] > 0), torch.tanh(aside), torch.tanh(distance / 2)]
    fields = [
        cosines,
        torch.exp(6 * (cosines - 1)),
        torch.exp(50 * (cosines - 1)),
        *near,
        torch.exp(-3 * distance),
    ]

    shoulder, elbow, wrist = (seen.body_metres[rows, joint + side] for joint in (SHOULDER, ELBOW, WRIST))
    solid = seen.hand_metres[rows, side]
    depths = [wrist - shoulder, wrist - elbow, solid[:, FINGERTIP] - solid[:, KNUCKLE]]
    # How far the ray runs before it leaves the picture.
    ahead = units[..., 0]
    room = (torch.where(ahead > 0, seen.size - tip, tip) / ahead.abs().clamp(min=1e-3)).amin(-1, keepdim=True)
    facts = [
        *(normalize(each, dim=-1)[:, 2:] for each in depths),
        lines[..., [0, 3]].norm(dim=1) / scale * tip.new_tensor([1, 10]),
        read,
        ahead[:, 1:],
        torch.tanh(room / scale / 2),
        room / longer,
        torch.log(longer / scale / 3),
    ]
    return torch.cat(fields, -1), torch.cat(facts, -1).clamp(-3, 3)


def cell_centres(grid: int, device: torch.device) -> Tensor:
    """`[row, column, 2]`: x and y, from 0 to 1."""
    centres = (torch.arange(grid, device=device) + 0.5) / grid
    return torch.stack(torch.meshgrid(centres, centres, indexing="xy"), -1)
