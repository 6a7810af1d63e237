"""Random choices that the simulator makes everywhere."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

Option = TypeVar("Option")


def pick(rng: Generator, options: Sequence[Option] | Mapping[Option, float]) -> Option:
    """One of `options`. A mapping gives each its weight."""
    if not isinstance(options, Mapping):
        return options[int(rng.integers(len(options)))]
    weights = np.array(list(options.values()), float)
    return list(options)[rng.choice(len(weights), p=weights / weights.sum())]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def wander(rng: Generator, times: np.ndarray, size: int, hertz: float = 0.5) -> np.ndarray:
    """Smooth noise `[time, size]` of about unit spread, no faster than `hertz`."""
    speeds = 2 * np.pi * hertz * rng.uniform(0.1, 1, (4, size))
    phases = rng.uniform(0, 2 * np.pi, (4, size))
    return np.sin(times[:, None, None] * speeds + phases).sum(1) / np.sqrt(2)


def colour(rng: Generator, vivid: float = 1.0, darkest: float = 0.08) -> np.ndarray:
    """RGB from 0 to 1. Most are muted, as clothes and furniture are."""
    hsv = [rng.uniform(0, 360), vivid * rng.beta(0.8, 1.4), rng.uniform(darkest, 0.95)]
    return cv2.cvtColor(np.array([[hsv]], np.float32), cv2.COLOR_HSV2RGB)[0, 0]
