"""Running the network over a recording of any length, a window at a time."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

import numpy as np
import torch
from torch import nn

from pointing_zoo.features.landmarks import Landmarks, stacked
from pointing_zoo.models.network import PointingNetwork

WINDOW = 300  # steps

# One step's landmarks and sound and, for a network with a scene stream, its summary of each slot.
Inputs = tuple[np.ndarray, ...]


@contextmanager
def evaluating(network: nn.Module) -> Iterator[None]:
    training = network.training
    try:
        with torch.inference_mode():
            if training:
                network.eval()
            yield
    finally:
        if training:
            network.train()


def score(network: PointingNetwork, steps: Iterable[Inputs]) -> np.ndarray:
    """Probabilities `[slot, arm, step]`."""
    windows = list(_windows(network, iter(steps)))
    slots = max(map(len, windows))
    return np.concatenate([np.pad(each, ((0, slots - len(each)), (0, 0), (0, 0))) for each in windows], -1)


def _windows(network: PointingNetwork, steps: Iterator[Inputs]) -> Iterator[np.ndarray]:
    behind, ahead = network.behind, network.head.ahead
    held, done = list(islice(steps, WINDOW + ahead)), 0
    while len(held) > done:
        following = list(islice(steps, WINDOW))
        stop = len(held) - ahead if following else len(held)
        yield _score_window(network, held)[..., done:stop]
        done = min(behind, stop)
        held = held[stop - done :] + following


def _score_window(network: PointingNetwork, steps: Sequence[Inputs]) -> np.ndarray:
    bodies, sounds, *scene = zip(*steps, strict=True)
    landmarks, device = stacked(bodies), next(network.parameters()).device
    probabilities = np.zeros((landmarks.shape[1], 2, len(steps)), np.float32)
    if (used := Landmarks(landmarks).presence.any(0)).any():
        parts = landmarks[:, used], np.array(sounds), *(stacked(each)[:, used] for each in scene)
        given = [torch.from_numpy(part)[None].to(device) for part in parts]
        with evaluating(network):
            probabilities[used] = network(given[0], given[1], None, *given[2:])[0].sigmoid().cpu().numpy()
    return probabilities
