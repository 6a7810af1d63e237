"""From probabilities to runs of pointing steps."""

import numpy as np

from pointing_zoo.clock import RATE, SLACK
from pointing_zoo.models.config import ModelConfig


def runs(flags: np.ndarray) -> list[range]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
    return [range(start, stop) for start, stop in edges.tolist()]


def pointing_runs(probability: np.ndarray, config: ModelConfig) -> list[range]:
    """Steps at or over the threshold, with short dips bridged and then short runs dropped."""
    bridged: list[range] = []
    for run in runs(probability >= config.threshold):
        if bridged and (run.start - bridged[-1].stop) / RATE <= config.max_gap + SLACK:
            run = range(bridged.pop().start, run.stop)
        bridged.append(run)
    shortest = config.min_duration - SLACK if len(probability) > 1 else 0  # a photograph has one step
    return [run for run in bridged if len(run) / RATE >= shortest]


def pointing_steps(probabilities: np.ndarray, config: ModelConfig) -> np.ndarray:
    """Whether anyone points at each step, from probabilities `[track, arm, step]`."""
    pointing = np.zeros(probabilities.shape[-1], bool)
    for track in probabilities:
        for run in pointing_runs(track.max(0), config):
            pointing[run.start : run.stop] = True
    return pointing
