"""Clips of any lengths as one padded batch, and points with known targets as another."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from pointing_zoo.data.clips import Clip
from pointing_zoo.data.scenes import Scenes, Target
from pointing_zoo.features.cache import FULL_SCALE
from pointing_zoo.features.views import batched
from pointing_zoo.models.scene import Views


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
    views: Views | None = None  # for a scene stream
    viewed: Tensor | None = None  # [clip, step, track]: the view that stands there, from 1; 0 for none


class TargetBatch(NamedTuple):
    views: Views
    in_view: Tensor  # [n]
    boxes: Tensor  # [n, 1 + candidate, 4]: the target's, then all objects'; zeros for none
    kinds: Tensor  # [n, 1 + candidate]: a number for each one's category; 0 where not known


def collate(windows: Sequence[Window]) -> Batch:
    def padded(field: str) -> Tensor:
        return _padded([getattr(each.clip, field) for each in windows], windows)

    lengths = torch.tensor([len(each.clip.label[each.steps]) for each in windows])
    sure = ~padded("unsure") & (torch.arange(int(lengths.max())) < lengths[:, None])
    numbers = torch.tensor([each.number for each in windows])
    sound = padded("sound").float().div_(FULL_SCALE)
    return Batch(
        padded("landmarks"), sound, lengths, padded("label"), sure, sure & ~padded("unseen"), numbers
    )


def with_views(batch: Batch, windows: Sequence[Window], scenes: Sequence[Scenes]) -> Batch:
    views, places = [], []
    for window, (shots, viewed, _) in zip(windows, scenes, strict=True):
        in_batch = np.zeros(len(shots) + 1, np.int64)
        for number in np.setdiff1d(viewed[window.steps], 0):
            views.append(shots[number - 1].load())
            in_batch[number] = len(views)
        places.append(in_batch[viewed])
    return batch._replace(views=batched(views) if views else None, viewed=_padded(places, windows))


def collate_targets(targets: Sequence[Target]) -> TargetBatch:
    boxes = [np.vstack([np.zeros(4) if each.box is None else each.box, each.candidates]) for each in targets]
    return TargetBatch(
        batched([each.shot.load() for each in targets]),
        torch.tensor([each.box is not None for each in targets]),
        pad_sequence([torch.from_numpy(each).float() for each in boxes], batch_first=True),
        pad_sequence(
            [torch.tensor([zlib.crc32(name.encode()) for name in each.kinds]) for each in targets], True
        ),
    )


def _padded(arrays: Sequence[np.ndarray], windows: Sequence[Window]) -> Tensor:
    """Each window's part of its array, with zeros after it along every axis."""
    parts = [
        array[each.steps][:: -1 if each.backwards else 1] for array, each in zip(arrays, windows, strict=True)
    ]
    whole = np.zeros((len(parts), *np.max([part.shape for part in parts], 0)), parts[0].dtype)
    for row, part in zip(whole, parts, strict=True):
        row[tuple(map(slice, part.shape))] = part
    return torch.from_numpy(whole)
