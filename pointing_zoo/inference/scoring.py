"""Running the network over a recording of any length, a window at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
import torch

from pointing_zoo.models.network import PointingNetwork

WINDOW = 300  # steps


def score(network: PointingNetwork, steps: Iterable[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Probabilities `[track, arm, step]` for each step's landmarks and sound."""
    training = network.training
    try:
        return np.concatenate(list(_windows(network.eval(), iter(steps))), -1)
    finally:
        network.train(training)


def _windows(
    network: PointingNetwork, steps: Iterator[tuple[np.ndarray, np.ndarray]]
) -> Iterator[np.ndarray]:
    behind, ahead = network.head.behind + 1, network.head.ahead  # movement takes one step more
    held, done = list(islice(steps, WINDOW + ahead)), 0
    while len(held) > done:
        following = list(islice(steps, WINDOW))
        stop = len(held) - ahead if following else len(held)
        yield _probabilities(network, held)[..., done:stop]
        done = min(behind, stop)
        held = held[stop - done :] + following


@torch.inference_mode()
def _probabilities(network: PointingNetwork, steps: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    device = next(network.parameters()).device
    landmarks, sound = (
        torch.from_numpy(np.array(part))[None].to(device) for part in zip(*steps, strict=True)
    )
    return network(landmarks, sound)[0].sigmoid().cpu().numpy()
