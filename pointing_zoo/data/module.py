"""Feeding a data set to Lightning."""

from pathlib import Path
from typing import Self

import torch
from datasets import DatasetDict
from lightning import LightningDataModule
from torch.utils.data import DataLoader

from pointing_zoo.data.augmentation import augment
from pointing_zoo.data.batches import Batch, Window, collate
from pointing_zoo.data.builder import from_row
from pointing_zoo.data.clips import Clip
from pointing_zoo.data.loading import load_splits
from pointing_zoo.errors import LabelError

SHORTEST, LONGEST = 5, 150  # steps in one example; longer recordings are cut


class PointingDataModule(LightningDataModule):
    """Clips in padded batches.

    Args:
        source: "corpus", "paper", a folder of labelled videos, one of Parquet files, or loaded splits.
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

    @classmethod
    def from_clips(cls, splits: dict[str, list[Clip]], batch_size: int) -> Self:
        module = cls(DatasetDict(), batch_size)
        module._clips = {
            (name, listens): clips for name, clips in splits.items() for listens in (False, True)
        }
        return module

    def prepare_data(self) -> None:
        self._splits()  # one process extracts; the others then find it cached

    def clips(self, split: str) -> list[Clip]:
        """Without their sound while the model in training does not listen: decoding it takes longest."""
        listens = self.trainer is None or getattr(self.trainer.lightning_module, "listens", True)
        if (split, listens) not in self._clips:
            rows = self._splits().get(split, [])
            rows = [row for row in rows if not self.conditions or row["condition"] in self.conditions]
            self._clips[split, listens] = [from_row(row, listens) for row in rows[: self.limit]]
        return self._clips[split, listens]

    def train_dataloader(self) -> DataLoader[Window]:
        if not self.clips("train"):
            raise LabelError(f"{self.source} has no clips to train on")
        return self._loader("train")

    def val_dataloader(self) -> DataLoader[Window]:
        return self._loader("validation")

    def test_dataloader(self) -> DataLoader[Window]:
        return self._loader("test")

    def _splits(self) -> DatasetDict:
        return self.source if isinstance(self.source, DatasetDict) else load_splits(self.source)

    def _loader(self, split: str) -> DataLoader[Window]:
        parts = [
            (clip, slice(start, start + LONGEST))
            for clip in self.clips(split)
            for start in range(0, len(clip.label), LONGEST)
        ]
        windows = [Window(number, *part) for number, part in enumerate(parts)]
        training = split == "train"
        batcher = self._augmented if training and self.augment else collate
        return DataLoader(windows, self.batch_size, shuffle=training, collate_fn=batcher)  # type: ignore[arg-type]

    def _augmented(self, windows: list[Window]) -> Batch:
        if self.shortened and torch.rand(1) < self.shortened:
            length = int(torch.randint(SHORTEST, 5 * SHORTEST, ()))
            windows = [_part(each, length) for each in windows]
        return augment(
            collate([each._replace(backwards=bool(torch.rand(1) < self.backwards)) for each in windows])
        )


def _part(window: Window, length: int) -> Window:
    steps = range(len(window.clip.label))[window.steps]
    start = steps[int(torch.randint(max(len(steps) - length, 0) + 1, ()))]
    return window._replace(steps=slice(start, start + length))
