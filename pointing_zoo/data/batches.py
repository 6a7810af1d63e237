"""Clips of any lengths as one padded batch."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from pointing_zoo.data.clips import Clip
from pointing_zoo.features.cache import FULL_SCALE


class Window(NamedTuple):
    """Part of a clip. `number` is its place in its split, the same in every process."""

    number: int
    clip: Clip
    steps: slice
    backwards: bool = False


class Batch(NamedTuple):
    landmarks: Tensor  # [clip, step, track, LANDMARK_SIZE]
    sound: Tensor  # [clip, step, STEP_SAMPLES]
    lengths: Tensor  # [clip]
    label: Tensor  # [clip, step]
    sure: Tensor  # [clip, step]: counts in metrics
    taught: Tensor  # [clip, step]: counts in the loss
    numbers: Tensor  # [clip]


def collate(windows: list[Window]) -> Batch:
    def padded(field: str) -> Tensor:
        parts = [torch.from_numpy(getattr(each.clip, field)[each.steps]) for each in windows]
        parts = [part.flip(0) if each.backwards else part for part, each in zip(parts, windows, strict=True)]
        return pad_sequence(parts, batch_first=True)

    lengths = torch.tensor([len(each.clip.label[each.steps]) for each in windows])
    sure = ~padded("unsure") & (torch.arange(int(lengths.max())) < lengths[:, None])
    numbers = torch.tensor([each.number for each in windows])
    sound = padded("sound").float().div_(FULL_SCALE)
    return Batch(
        padded("landmarks"), sound, lengths, padded("label"), sure, sure & ~padded("unseen"), numbers
    )
