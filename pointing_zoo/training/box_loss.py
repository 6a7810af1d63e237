"""What training minimises for the box."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize

from pointing_zoo.data.batches import TargetBatch
from pointing_zoo.features.fields import cell_centres
from pointing_zoo.models.boxes import ANCHORS, to_slots
from pointing_zoo.models.scene import KIND, Grounding

BOX, DIVERSITY = 5.0, 0.125  # YouRefIt's weights


def box_loss(said: Grounding, batch: TargetBatch) -> Tensor:
    """YouRefIt's three terms, with a slot for "out of view"; MSI-Net's; and two for all objects."""
    grid, real = said.features.shape[-1], batch.boxes.any(-1)
    slots, offsets = to_slots(batch.boxes, grid)
    choice = cross_entropy(said.logits, torch.where(batch.in_view, slots[:, 0], said.logits.shape[1] - 1))
    # Every anchor in an object's cell learns its box, because any of them may be chosen.
    anchors = torch.arange(len(ANCHORS), device=slots.device)
    every = (slots - slots % len(ANCHORS))[..., None] + anchors
    sizes = ANCHORS.to(slots.device).log()
    wanted = offsets[:, :, None].repeat(1, 1, len(ANCHORS), 1)
    wanted[..., 2:] += sizes[slots % len(ANCHORS)][:, :, None] - sizes
    errors = ((said.offsets_at(every.flatten(1)).view_as(wanted) - wanted) ** 2).mean((-1, -2))
    box = errors[real].sum() / real.sum().clamp(min=1)

    heat = _heat(batch.boxes, grid) * real[..., None]
    target = heat[:, 0] / heat[:, 0].sum(1, keepdim=True).clamp(min=1e-9)
    saliency = torch.kl_div(said.saliency.log_softmax(1), target).sum(1).mean()
    known = real[:, 1:].any(1)
    objects = binary_cross_entropy_with_logits(
        said.objectness.flatten(1)[known], heat.amax(1)[known], reduction="sum"
    ) / real[:, 1:].sum().clamp(min=1)
    kinds = _kind_loss(said, batch, slots // len(ANCHORS))
    return (
        choice
        + kinds
        + BOX * box
        + DIVERSITY * _sameness(said.attention, batch.views.tokens)
        + saliency
        + objects
    )


def _kind_loss(said: Grounding, batch: TargetBatch, cells: Tensor) -> Tensor:
    """Objects and words go towards their category's code, which its name seeds, and away from others."""
    numbers, which = batch.kinds.unique(return_inverse=True)
    codes = torch.stack(
        [torch.randn(KIND, generator=torch.Generator().manual_seed(n)) for n in numbers.tolist()]
    )
    seen = said.kinds.gather(1, cells[:, 1:, None].expand(-1, -1, KIND))
    known = batch.kinds > 0
    known[:, 0] &= batch.views.tokens > 0
    logits = torch.cat([said.named[:, None], seen], 1) @ normalize(codes.to(seen.device), dim=-1).T
    losses = cross_entropy(logits.mT, which, reduction="none") * known
    return losses[:, 0].mean() + 2 * losses[:, 1:].sum() / known[:, 1:].sum().clamp(min=1)


def _heat(boxes: Tensor, grid: int) -> Tensor:
    """`[..., cell]`: a bell about each box's centre."""
    centres, sizes = (boxes[..., :2] + boxes[..., 2:]) / 2, boxes[..., 2:] - boxes[..., :2]
    spread = (sizes / 6).clamp(min=0.5 / grid)[..., None, :]
    offsets = (cell_centres(grid, boxes.device).flatten(0, 1) - centres[..., None, :]) / spread
    return torch.exp(-0.5 * (offsets**2).sum(-1))


def _sameness(attention: Tensor, tokens: Tensor) -> Tensor:
    """Low when the rounds attend to different words, and between them to all."""
    shared = (attention @ attention.mT).triu(1).square().sum((1, 2))
    covered = attention.sum(1).clamp(max=1).sum(1) / tokens.clamp(min=1, max=attention.shape[1])
    return (2 * shared + (1 - covered) * (tokens > 0)).mean()
