"""Feeding a data set to Lightning."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

import torch
from datasets import DatasetDict
from lightning import LightningDataModule
from torch.utils.data import DataLoader

from pointing_zoo.data.augmentation import augment, drop_cues
from pointing_zoo.data.batches import Batch, TargetBatch, Window, collate, collate_targets, with_views
from pointing_zoo.data.builder import from_row
from pointing_zoo.data.clips import Clip
from pointing_zoo.data.loading import load_splits, video_clips
from pointing_zoo.data.scenes import Scenes, Target, with_scenes
from pointing_zoo.errors import LabelError
from pointing_zoo.models.config import SceneConfig

SHORTEST, LONGEST = 5, 150  # steps in one example; longer recordings are cut


class PointingDataModule(LightningDataModule):
    """Clips in padded batches.

    Args:
        source: "corpus", "paper", "scenes", a folder of labelled videos or Parquet files, or loaded splits.
        batch_size: Clips in a batch.
        augment: Whether training clips are varied.
        backwards: The share of them played in reverse.
        shortened: The share of batches cut to a random part, so that more clips start or end mid-point.
        conditions: Keep only clips of these conditions.
        limit: Keep only so many clips of each split.
    """

    def __init__(
        self,
        source: str | Path | DatasetDict = "corpus",
        batch_size: int = 16,
        augment: bool = True,
        backwards: float = 0.0,
        shortened: float = 0.0,
        conditions: list[str] | None = None,
        limit: int | None = None,
    ) -> None:
        super().__init__()
        self.source, self.batch_size, self.augment = source, batch_size, augment
        self.backwards, self.shortened, self.conditions, self.limit = backwards, shortened, conditions, limit
        self._clips: dict[tuple[str, bool], list[Clip]] = {}
        self._scenes: dict[str, Scenes] = {}  # by the clip's name

    @classmethod
    def from_clips(cls, splits: dict[str, list[Clip]], batch_size: int) -> Self:
        module = cls(DatasetDict(), batch_size)
        module._clips = {
            (name, listens): clips for name, clips in splits.items() for listens in (False, True)
        }
        return module

    def prepare_data(self) -> None:
        """One process extracts; the others then find it cached."""
        if self._scene:
            self._encoded(self.clips("train") + self.clips("validation"))
        else:
            self._splits()

    def clips(self, split: str) -> list[Clip]:
        """Without their sound while the model in training does not listen: decoding it takes longest."""
        listens = self.trainer is None or getattr(self.trainer.lightning_module, "listens", True)
        if (split, listens) not in self._clips:
            if self._scene:  # packed rows have no pictures
                clips = video_clips(str(self.source), split, conditions=self.conditions, limit=self.limit)
            else:
                rows = self._splits().get(split, [])
                rows = [row for row in rows if not self.conditions or row["condition"] in self.conditions]
                clips = [from_row(row, listens) for row in rows[: self.limit]]
            self._clips[split, listens] = clips
        return self._clips[split, listens]

    def train_dataloader(self) -> DataLoader[Any]:
        if not self.clips("train"):
            raise LabelError(f"{self.source} has no clips to train on")
        return self._loader("train")

    def val_dataloader(self) -> DataLoader[Any]:
        return self._loader("validation")

    def test_dataloader(self) -> DataLoader[Any]:
        return self._loader("test")

    def _splits(self) -> DatasetDict:
        return self.source if isinstance(self.source, DatasetDict) else load_splits(self.source)

    @property
    def _scene(self) -> SceneConfig | None:
        return getattr(self.trainer.lightning_module, "scene", None) if self.trainer else None

    def _encoded(self, clips: list[Clip]) -> list[Scenes]:
        assert self._scene
        new = [clip for clip in clips if clip.name not in self._scenes]
        self._scenes |= zip((clip.name for clip in new), with_scenes(new, self._scene), strict=True)
        return [self._scenes[clip.name] for clip in clips]

    def _loader(self, split: str) -> DataLoader[Any]:
        parts = [
            (clip, slice(start, start + LONGEST))
            for clip in self.clips(split)
            for start in range(0, len(clip.label), LONGEST)
            if not clip.unsure[start : start + LONGEST].all()
        ]
        windows, training = [Window(number, *part) for number, part in enumerate(parts)], split == "train"
        batcher = partial(self._batch, varied=training and self.augment)
        if not self._scene:
            return DataLoader(windows, self.batch_size, shuffle=training, collate_fn=batcher)  # type: ignore[arg-type]
        # A batch is either of clips, for timing, or of targets, for the box.
        targets = [target for each in self._encoded(self.clips(split)) for target in each.targets]
        batches = [*_dealt(windows, max(self.batch_size // 2, 1)), *_dealt(targets, self.batch_size)]
        return DataLoader(batches, batch_size=None, shuffle=training, collate_fn=batcher)  # type: ignore[arg-type]

    def _batch(self, items: list[Any], varied: bool) -> Batch | TargetBatch:
        if isinstance(items[0], Target):
            targets = collate_targets(items)
            return targets._replace(views=drop_cues(targets.views)) if varied else targets
        if varied and self.shortened and torch.rand(1) < self.shortened:
            length = int(torch.randint(SHORTEST, 5 * SHORTEST, ()))
            items = [_part(each, length) for each in items]
        if varied:
            items = [each._replace(backwards=bool(torch.rand(1) < self.backwards)) for each in items]
        batch = augment(collate(items)) if varied else collate(items)
        if not self._scene:
            return batch
        batch = with_views(batch, items, self._encoded([each.clip for each in items]))
        return batch._replace(views=drop_cues(batch.views)) if varied and batch.views else batch


def _dealt(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    """Batches of at most `size`, with neighbours, who are often one person, kept apart."""
    count = -(-len(items) // size)
    return [items[first::count] for first in range(count)]


def _part(window: Window, length: int) -> Window:
    steps = range(len(window.clip.label))[window.steps]
    start = steps[int(torch.randint(max(len(steps) - length, 0) + 1, ()))]
    return window._replace(steps=slice(start, start + length))
