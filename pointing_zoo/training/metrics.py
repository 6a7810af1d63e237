"""Comparing predictions with labels. docs/training.md defines each figure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pointing_zoo.clock import RATE
from pointing_zoo.inference.events import pointing_steps, runs
from pointing_zoo.models.config import ModelConfig

Counts = Counter[str]
THRESHOLDS = [round(0.05 * n, 2) for n in range(4, 19)]


def tally(truth: np.ndarray, said: np.ndarray, sure: np.ndarray, tolerance: int = 0) -> Counts:
    """Counts for one clip, which add up over clips. The arguments are a flag for each step.

    `tolerance` steps on either side of each labelled edge are left out of the frame counts.
    """
    edges = np.zeros_like(truth)
    for change in np.flatnonzero(np.diff(truth)) + 1:
        edges[max(change - tolerance, 0) : change + tolerance] = True
    counted, events = sure & ~edges, runs(said)
    counts = Counter(
        steps=len(truth),
        hit=int((said & truth & counted).sum()),
        missed=int((~said & truth & counted).sum()),
        false=int((said & ~truth & counted).sum()),
        false_events=sum(not (truth | edges)[event].any() for event in events),
    )
    starts = np.zeros(len(said), int)
    for event in events:
        starts[event] = event.start
    for point in (point for point in runs(truth) if sure[point].any()):
        pieces = np.unique(starts[point][said[point]])
        counts.update(points=1, found=int(len(pieces) > 0), split=int(len(pieces) > 1))
        counts.update(onset_steps=abs(int(pieces[0]) - point.start) if len(pieces) else 0)
    return counts


def f1(counts: Counts) -> float:
    return 2 * counts["hit"] / max(2 * counts["hit"] + counts["missed"] + counts["false"], 1)


def summary(counts: Counts) -> dict[str, float]:
    return {
        "f1": f1(counts),
        "precision": counts["hit"] / max(counts["hit"] + counts["false"], 1),
        "recall": counts["hit"] / max(counts["hit"] + counts["missed"], 1),
        "points": counts["points"],
        "points_found": counts["found"],
        "points_split": counts["split"],
        "false_events_a_minute": counts["false_events"] / max(counts["steps"], 1) * RATE * 60,
        "onset_error_seconds": counts["onset_steps"] / max(counts["found"], 1) / RATE,
    }


def best_threshold(scored: Sequence[tuple[np.ndarray, np.ndarray, np.ndarray]], config: ModelConfig) -> float:
    """The threshold with the best F1, for clips' probabilities, truth and sure steps."""
    _, truths, sures = zip(*scored, strict=True)
    truth, sure = np.concatenate(truths), np.concatenate(sures)

    def f1_at(threshold: float) -> float:
        rule = replace(config, threshold=threshold)
        said = np.concatenate([pointing_steps(probabilities, rule) for probabilities, _, _ in scored])
        hit, false, missed = (
            int((flags & sure).sum()) for flags in (said & truth, said & ~truth, ~said & truth)
        )
        return 2 * hit / max(2 * hit + false + missed, 1)

    # Of thresholds that score alike, as on a few easy clips, the one in use is kept.
    return max(sorted(THRESHOLDS, key=lambda threshold: abs(threshold - config.threshold)), key=f1_at)
