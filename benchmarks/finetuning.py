"""Measure fine-tuning on a labelled folder, with people held out. No weights are kept."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from pointing_zoo import Detector
from pointing_zoo.data.clips import Clip, make_clips
from pointing_zoo.data.splits import rotations
from pointing_zoo.labels.folder import Labels, read_folder
from pointing_zoo.models.network import PointingNetwork
from pointing_zoo.training.finetuning import Tuning, tune

FOLDS = 5
PHRASE = 0.6  # seconds of raising and lowering, which some coders count as part of the point


def whole_phrases(labels: Labels) -> Labels:
    wider = [
        point | {"start": max(point["start"] - PHRASE, 0), "end": point["end"] + PHRASE}
        for point in labels.points
    ]
    return replace(labels, points=wider)


def ten_clips(clips: dict[str, list[Clip]]) -> dict[str, list[Clip]]:
    """Seven to train on and three to validate, over half of each with pointing."""
    rng, few = np.random.default_rng(0), dict(clips)
    for split, counts in (("train", (4, 3)), ("validation", (2, 1))):
        kinds = [
            [clip for clip in clips[split] if bool(clip.points) == pointing] for pointing in (True, False)
        ]
        few[split] = [
            kind[n]
            for kind, count in zip(kinds, counts, strict=True)
            for n in rng.permutation(len(kind))[:count]
        ]
    return few


def folds(recordings: list[Labels]) -> list[dict[str, list[Clip]]]:
    clips = {clip.name: clip for clip in make_clips(recordings)}
    return [
        {name: [clips[each.name] for each in split] for name, split in splits.items()}
        for splits in rotations(recordings, FOLDS)
    ]


def row(name: str, tunings: list[Tuning]) -> None:
    before, after = (
        np.array([getattr(each, when)["f1"] for each in tunings]) for when in ("before", "after")
    )
    kept = sum(not each.epoch for each in tunings)
    print(
        f"| {name} | {before.mean():.3f} | {after.mean():.3f} |"
        f" {(after - before).min():+.3f} | {kept} of {len(tunings)} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    recordings, start = read_folder(parser.parse_args().folder), Detector.from_pretrained().network
    torch.manual_seed(0)
    print("| Case | F1 before | F1 after | Worst change in a fold | Start kept |\n|---|---|---|---|---|")
    usual = folds(recordings)
    row("All clips", [tune(start, fold) for fold in usual])
    row("Ten clips", [tune(start, ten_clips(fold)) for fold in usual])
    row(
        "Ten clips, from scratch",
        [
            tune(PointingNetwork(start.config), ten_clips(fold), learning_rate=3e-3, cautious=False)
            for fold in usual
        ],
    )
    row(
        "Raising and lowering count too",
        [tune(start, fold) for fold in folds(list(map(whole_phrases, recordings)))],
    )


if __name__ == "__main__":
    main()
