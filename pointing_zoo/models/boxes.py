"""Boxes as slots: an anchor in a cell. Boxes are left, top, right and bottom, in units of the longer side."""

import torch
from torch import Tensor

# YOLOv3's, as shares of its 416 pixels.
ANCHORS = (
    torch.tensor(
        [[10, 13], [16, 30], [33, 23], [30, 61], [62, 45], [59, 119], [116, 90], [156, 198], [373, 326]]
    )
    / 416
)


def to_slots(boxes: Tensor, grid: int) -> tuple[Tensor, Tensor]:
    """Each box's slot, and `[..., 4]`: where in the cell it is, and the log of its size over the anchor's."""
    anchors = ANCHORS.to(boxes.device)
    centres = ((boxes[..., :2] + boxes[..., 2:]) / 2 * grid).clamp(0, grid - 1e-3)
    sizes = (boxes[..., 2:] - boxes[..., :2]).clamp(min=1e-3)
    anchor = (sizes[..., None, :] / anchors).log().abs().sum(-1).argmin(-1)
    column, row = centres.long().unbind(-1)
    offsets = torch.cat([centres.frac(), (sizes / anchors[anchor]).log()], -1)
    return (row * grid + column) * len(anchors) + anchor, offsets


def from_slots(slots: Tensor, offsets: Tensor, grid: int) -> Tensor:
    cell, anchor = slots // len(ANCHORS), slots % len(ANCHORS)
    centres = (torch.stack([cell % grid, cell // grid], -1) + offsets[..., :2]) / grid
    halves = offsets[..., 2:].exp() * ANCHORS.to(slots.device)[anchor] / 2
    return torch.cat([centres - halves, centres + halves], -1)


def overlap(first: Tensor, second: Tensor) -> Tensor:
    """Intersection over union."""
    sides = torch.minimum(first[..., 2:], second[..., 2:]) - torch.maximum(first[..., :2], second[..., :2])
    shared = sides.clamp(min=0).prod(-1)
    areas = sum((box[..., 2:] - box[..., :2]).prod(-1) for box in (first, second))
    return shared / (areas - shared).clamp(min=1e-9)
