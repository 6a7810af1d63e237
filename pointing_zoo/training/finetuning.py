"""Tuning a model on a user's recordings, and measuring honestly whether that helped."""

import copy
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lightning import Callback, LightningModule, Trainer

from pointing_zoo.data.clips import Clip, make_clips
from pointing_zoo.data.module import PointingDataModule
from pointing_zoo.data.splits import SPLITS, Splits, by_person, rotations, split_labels
from pointing_zoo.errors import LabelError, PointingZooError
from pointing_zoo.labels.choice import LabelChoice
from pointing_zoo.labels.folder import read_folder
from pointing_zoo.models.config import Speech
from pointing_zoo.models.module import PointingFrameModel
from pointing_zoo.models.network import PointingNetwork
from pointing_zoo.training.evaluation import card_scores, evaluate, least_gain, tuned_threshold
from pointing_zoo.training.quiet import quiet_fit
from pointing_zoo.training.scoring import box_figures

BATCH = 8
UPDATES = 300  # about so many, however much data there is
BOXES = "box_at_iou_0.25"
MARGIN = 0.005  # of F1; a smaller gain on a few validation clips is chance


@dataclass(frozen=True)
class Tuning:
    """What one round of fine-tuning came to. Scores are those of `evaluate`."""

    network: PointingNetwork
    epoch: int  # 0 if the starting weights were kept
    sizes: dict[str, int]  # recordings in each split
    before: dict[str, float]  # on the test split
    after: dict[str, float]


@dataclass(frozen=True)
class FinetuneReport:
    tuning: Tuning
    split_by: str
    folds: list[Tuning]  # of cross-validation
    card: dict[str, Any]  # what the tuned model's card says

    def __str__(self) -> str:
        tuning, sizes = self.tuning, self.tuning.sizes
        lines = [
            f"Split by {self.split_by}: {sizes['train']} recordings to train on,"
            f" {sizes['validation']} to choose the epoch and threshold, {sizes['test']} to test.",
            f"Kept epoch {tuning.epoch}, with threshold {tuning.network.config.threshold:g}."
            if tuning.epoch
            else "Tuning did not beat the starting model beyond chance, so its weights are kept.",
            f"{'On the test recordings':24}{'before':>8}{'after':>8}",
        ]
        for key in ("f1", "precision", "recall", "false_events_a_minute", *{BOXES} & tuning.before.keys()):
            lines.append(
                f"{key.replace('_', ' ').capitalize():24}{tuning.before[key]:8.3f}{tuning.after[key]:8.3f}"
            )
        for number, fold in enumerate(self.folds, 1):
            lines.append(f"{f'F1 of fold {number}':24}{fold.before['f1']:8.3f}{fold.after['f1']:8.3f}")
        if self.folds:
            before, after = (
                sum(getattr(fold, when)["f1"] for fold in self.folds) / len(self.folds)
                for when in ("before", "after")
            )
            lines.append(f"{'Mean F1 of the folds':24}{before:8.3f}{after:8.3f}")
        return "\n".join(lines)


def finetune(
    start: PointingNetwork, folder: Path, choice: LabelChoice, speech: Speech | None, folds: int
) -> FinetuneReport:
    if folds and folds < len(SPLITS):
        raise PointingZooError(f"cross-validation needs at least {len(SPLITS)} folds")
    recordings = read_folder(folder, choice)
    splits = split_labels(recordings)
    if lacking := [name for name in SPLITS if not any(each.points for each in splits.get(name, []))]:
        raise LabelError(
            f"{folder} leaves no pointing for the {lacking[0]} split. Fine-tuning needs three recordings with"
            " pointing and, if the labels name splits, one in each"
        )
    clips = {clip.name: clip for clip in make_clips(recordings)}

    def run(splits: Splits) -> Tuning:
        return tune(start, {name: [clips[each.name] for each in splits[name]] for name in SPLITS}, speech)

    named = by_person(recordings) and any(each.person != each.name for each in recordings)
    split_by = (
        "the labels' own splits"
        if any(each.split for each in recordings)
        else "person"
        if named
        else "recording"
    )
    tuning = run(splits)
    story = (
        f"Fine-tuned for {tuning.epoch} epochs on {tuning.sizes['train']} labelled recordings,"
        f" split by {split_by}. Frame F1 on the test recordings went"
        f" from {tuning.before['f1']:.3f} to {tuning.after['f1']:.3f}."
    )
    test = [clips[each.name] for each in splits["test"]]
    card = {
        "training": story,
        "test": {"simulated": False, **card_scores(tuning.network, test)},
    }
    return FinetuneReport(
        tuning, split_by, [run(each) for each in rotations(recordings, folds)] if folds else [], card
    )


def tune(
    start: PointingNetwork,
    clips: dict[str, list[Clip]],
    speech: Speech | None = None,
    learning_rate: float = 5e-4,
    cautious: bool = True,
) -> Tuning:
    """A `cautious` tuning is kept only if it beats `start` by more than chance."""
    model, data = PointingFrameModel(learning_rate=learning_rate), PointingDataModule.from_clips(clips, BATCH)
    model.network = start.grafted(speech=speech or start.config.speech)
    # The starting model gets its best threshold too, or choosing one would pass for learning.
    rival = tuned_threshold(start, clips["validation"])
    best = _BestEpoch(_merit(evaluate(rival, clips["validation"])) + MARGIN, start)
    epochs = max(math.ceil(UPDATES / len(data.train_dataloader())), 3)
    quiet_fit(model, data, epochs, validations=20, callbacks=[best])
    if cautious and best.epoch and not _beats(best.network, rival, clips["validation"]):
        best.network, best.epoch = start, 0
    sizes = {name: len(members) for name, members in clips.items()}
    return Tuning(
        best.network, best.epoch, sizes, evaluate(start, clips["test"]), evaluate(best.network, clips["test"])
    )


def _beats(tuned: PointingNetwork, rival: PointingNetwork, clips: list[Clip]) -> bool:
    """The best of twenty epochs wins by luck on a few recordings, so its gain must not hang on them."""
    boxes, rival_boxes = (box_figures(each, clips).get(BOXES, 0) for each in (tuned, rival))
    return least_gain(tuned, rival, clips) + boxes - rival_boxes > 0


def _merit(figures: dict[str, Any]) -> float:
    """Frame F1 and, where there are boxes to learn, how often they are right."""
    return float(figures["f1"] + figures.get(BOXES, 0))


class _BestEpoch(Callback):
    def __init__(self, to_beat: float, network: PointingNetwork) -> None:
        self.merit, self.network, self.epoch = to_beat, network, 0

    def on_validation_end(self, trainer: Trainer, model: LightningModule) -> None:
        assert isinstance(model, PointingFrameModel)
        merit = _merit({name.removeprefix("val_"): value for name, value in trainer.callback_metrics.items()})
        if merit > self.merit:
            self.merit, self.epoch = merit, trainer.current_epoch + 1
            self.network = copy.deepcopy(model.network).cpu().eval()
