"""What training minimises."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from pointing_zoo.data.clips import EITHER_ARM, NOT_POINTING


def pointing_loss(logits: Tensor, label: Tensor, taught: Tensor) -> Tensor:
    """`logits` are `[clip, track, arm, step]`; the others `[clip, step]`.

    Every label supervises the maximum over arms. One that names an arm also supervises each arm,
    with less weight, because the pose model now and then swaps left and right.
    """
    pointing = label != NOT_POINTING
    arms = torch.where(pointing[:, None], _of_pointer(logits, pointing), logits.amax(1)).transpose(1, 2)
    arms, label = arms[taught], label[taught]
    anyone = cross_entropy(arms.amax(1), (label != NOT_POINTING).float(), reduction="sum")
    named = label != EITHER_ARM
    which = label[named, None] == torch.tensor([1, 2], device=label.device)
    each = cross_entropy(arms[named], which.float(), reduction="sum")
    return (anyone + 0.5 * each) / max(len(label), 1)


def _of_pointer(logits: Tensor, pointing: Tensor) -> Tensor:
    """`[clip, arm, step]`: for each whole point, the logits of the one track that scores most in it.

    A maximum at each step would teach a bystander wherever the one who points scores low or is lost.
    """
    starts = torch.diff(pointing.long(), dim=1, prepend=torch.zeros_like(pointing[:, :1]).long()) > 0
    point = (starts.cumsum(1) * pointing)[:, None].expand(-1, logits.shape[1], -1)
    scores = logits.detach().amax(2).float().sigmoid()
    totals = scores.new_zeros(*scores.shape[:2], scores.shape[2] + 1).scatter_add(2, point, scores)
    track = totals.gather(2, point).argmax(1)
    return logits.gather(1, track[:, None, None].expand(-1, 1, 2, -1))[:, 0]
