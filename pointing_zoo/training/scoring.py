"""Running a network on labelled clips."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

import numpy as np

from pointing_zoo.data.batches import TargetBatch, collate_targets
from pointing_zoo.data.clips import Clip
from pointing_zoo.data.scenes import scenes, with_scenes
from pointing_zoo.features.views import batched
from pointing_zoo.inference.scoring import evaluating, score
from pointing_zoo.models.boxes import overlap
from pointing_zoo.models.network import PointingNetwork
from pointing_zoo.models.scene import SUMMARY, Grounding

Cue = Literal["words", "gesture"]
OVERLAPS = (0.25, 0.5, 0.75)
BATCH = 8


def score_clip(network: PointingNetwork, clip: Clip, without: Sequence[Cue] = ()) -> np.ndarray:
    """Probabilities `[slot, arm, step]`. `without` names cues that a scene stream is not given."""
    config, stream = network.config.scene, network.backbone.scene
    if not config or not stream:
        return score(network, clip.steps())
    shots, viewed, _ = scenes(clip, config)
    summaries, device = np.zeros((len(shots) + 1, SUMMARY), np.float32), next(stream.parameters()).device
    with evaluating(stream):
        for number, shot in enumerate(shots, 1):
            views = batched([shot.load()], device).only(**dict.fromkeys(without, False))
            summaries[number] = stream.summary(views)[0].cpu().numpy()
    return score(network, ((*step, summaries[row]) for step, row in zip(clip.steps(), viewed, strict=True)))


def box_figures(
    network: PointingNetwork, clips: Sequence[Clip], without: Sequence[Cue] = ()
) -> dict[str, float]:
    """Nothing, unless the network has a scene stream and the labels have targets."""
    config, stream, counts = network.config.scene, network.backbone.scene, Counter[str]()
    if not config or not stream:
        return {}
    targets = [target for each in with_scenes(clips, config) for target in each.targets]
    with evaluating(stream):
        for first in range(0, len(targets), BATCH):
            batch = collate_targets(targets[first : first + BATCH])
            views = type(batch.views)(*(part.to(next(stream.parameters()).device) for part in batch.views))
            counts += tally_boxes(stream(views.only(**dict.fromkeys(without, False))), batch)
    return box_summary(counts)


def tally_boxes(said: Grounding, batch: TargetBatch) -> Counter[str]:
    boxes, chances = (part.cpu() for part in said.best())
    in_view, truth, says_in_view = batch.in_view.cpu(), batch.boxes.cpu(), chances >= 0.5
    overlaps = overlap(boxes, truth[:, 0])[in_view]
    return Counter(
        {
            "targets": len(boxes),
            "in_view": int(in_view.sum()),
            "view_right": int((says_in_view == in_view).sum()),
            "outside_found": int((~says_in_view & ~in_view).sum()),
            "given": int(((overlaps >= OVERLAPS[0]) & says_in_view[in_view]).sum()),
            **{f"iou_{each}": int((overlaps >= each).sum()) for each in OVERLAPS},
        }
    )


def box_summary(counts: Counter[str]) -> dict[str, float]:
    if not counts["targets"]:
        return {}
    in_view, outside = max(counts["in_view"], 1), max(counts["targets"] - counts["in_view"], 1)
    return {
        "targets": counts["targets"],
        "targets_in_view": counts["in_view"],
        **{f"box_at_iou_{each}": counts[f"iou_{each}"] / in_view for each in OVERLAPS},
        "box_given_and_right": counts["given"] / in_view,
        "in_or_out_of_view_right": counts["view_right"] / counts["targets"],
        "out_of_view_recall": counts["outside_found"] / outside,
    }
