"""What training minimises."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from pointing_zoo.data.clips import EITHER_ARM, NOT_POINTING


def pointing_loss(logits: Tensor, label: Tensor, taught: Tensor) -> Tensor:
    """`logits` are `[clip, track, arm, step]`; the others `[clip, step]`.

    Every label supervises the maximum over tracks and arms. One that names an arm also supervises
    each arm, with less weight, because the pose model now and then swaps left and right.
    """
    arms = logits.amax(1).transpose(1, 2)[taught]
    label = label[taught]
    anyone = cross_entropy(arms.amax(1), (label != NOT_POINTING).float(), reduction="sum")
    named = label != EITHER_ARM
    which = label[named, None] == torch.tensor([1, 2], device=label.device)
    each = cross_entropy(arms[named], which.float(), reduction="sum")
    return (anyone + 0.5 * each) / max(len(label), 1)
