"""Running the network on a stream, again at every step."""

from collections import deque
from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from threadpoolctl import ThreadpoolController
from torch import Tensor

from pointing_zoo.clock import STEP_SAMPLES
from pointing_zoo.features.landmarks import Landmarks, stacked
from pointing_zoo.inference.scoring import evaluating
from pointing_zoo.models.network import PointingNetwork


class Window:
    """The steps that the newest scores need. Old ones keep their features: only the head sees them again."""

    def __init__(self, network: PointingNetwork) -> None:
        self._network, self._device = network, next(network.parameters()).device
        size = network.behind + 1 + network.head.ahead
        self._bodies, self._sounds = deque[np.ndarray](maxlen=size), deque[np.ndarray](maxlen=size)
        self._features = deque[Tensor](maxlen=size)  # each [slot, arm, width]

    def add(self, bodies: np.ndarray) -> None:
        self._bodies.append(bodies)
        self._sounds.append(np.zeros(STEP_SAMPLES, np.float32))
        self._features.append(torch.zeros(0))

    def score(self, sounds: Sequence[np.ndarray]) -> np.ndarray:
        """Probabilities `[slot, arm, step]` of the last steps, given their sound as far as it has come."""
        for place, sound in enumerate(sounds, -len(sounds)):
            self._sounds[place] = sound
        landmarks = torch.from_numpy(stacked(self._bodies)).to(self._device)
        presence = Landmarks(landmarks).presence
        probabilities, used = presence.new_zeros(presence.shape[1], 2, len(sounds)), presence.any(0)
        # On so few steps torch's other threads gain nothing, and waking them can take 10 ms.
        with _openmp().limit(limits=1), evaluating(self._network):
            # A new slot needs features for the steps before it too.
            self._renew(landmarks, len(sounds) if len(self._features[0]) == len(used) else len(landmarks))
            if used.any():
                features = torch.stack(list(self._features), -2)
                logits = self._network.logits(features[None, used], presence[None, :, used])
                probabilities[used] = logits[0, ..., -len(sounds) :].sigmoid()
        return probabilities.cpu().numpy()

    def _renew(self, landmarks: Tensor, count: int) -> None:
        sound = torch.from_numpy(np.array(list(self._sounds)[-count - 1 :])).to(self._device)
        features = self._network.features(landmarks[None, -count - 1 :], sound[None])[0]
        for place in range(-count, 0):
            self._features[place] = features[:, :, place]


@cache
def _openmp() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="openmp")
