"""Learning spatial concepts from teaching events, by collapsed Gibbs sampling."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pointing_zoo.errors import PointingZooError
from pointing_zoo.robot.concepts import SpatialConcepts

# SpCoRAP's priors: the two Dirichlet processes, the symmetric Dirichlet, and the normal-inverse-Wishart.
ALPHA, GAMMA, BETA = 0.1, 0.08, 0.1
K0, V0, N0 = 0.2, 2 * np.eye(2), 3
MOST = 30  # concepts, and regions: the processes are cut off there


class Teaching(NamedTuple):
    position: tuple[float, float]  # metres in the map
    words: Sequence[str]  # said there
    objects: Sequence[str]  # seen there


def learn(events: Sequence[Teaching], sweeps: int = 30, seed: int = 0) -> SpatialConcepts:
    if not events or not np.isfinite([each.position for each in events]).all():
        raise PointingZooError("learning needs teaching events, each with a finite position")
    (words, said), (objects, seen) = (
        _bags([each.words for each in events]),
        _bags([each.objects for each in events]),
    )
    positions = np.array([each.position[:2] for each in events], float)
    centre = positions.mean(0)
    sampler = _Sampler(positions - centre, [said, seen], np.random.default_rng(seed))
    for _ in range(sweeps):
        sampler.sweep()
    concepts, regions = sampler.pairs.any(1), sampler.pairs.any(0)
    pairs = sampler.pairs[concepts][:, regions]
    chances = [(counts + BETA) / (counts + BETA).sum(1, keepdims=True) for counts in sampler.counts]
    phi = (pairs + GAMMA / MOST) / (pairs + GAMMA / MOST).sum(1, keepdims=True)
    means = sampler.sums[regions] / (pairs.sum(0)[:, None] + K0) + centre
    return SpatialConcepts(
        pairs.sum(1) / pairs.sum(), phi, chances[0][concepts], chances[1][concepts], means, words, objects
    )


def _bags(lists: list[Sequence[str]]) -> tuple[list[str], np.ndarray]:
    """All the names, and how often each list has each."""
    names, counters = sorted({name for each in lists for name in each}), map(Counter, lists)
    return names, np.array([[counter[name] for name in names] for counter in counters], float)


class _Sampler:
    """It starts with far too many clusters, because Gibbs sampling joins them more readily than it splits."""

    def __init__(self, positions: np.ndarray, bags: list[np.ndarray], rng: np.random.Generator) -> None:
        self._positions, self._bags, self._rng = positions, bags, rng
        self.pairs = np.zeros((MOST, MOST))  # events of each concept and region
        self.counts = [np.zeros((MOST, bag.shape[1])) for bag in bags]
        self.sums, self._squares = np.zeros((MOST, 2)), np.zeros((MOST, 2, 2))
        seeds = positions[rng.permutation(len(positions))[:MOST]]
        nearest = np.linalg.norm(positions[:, None] - seeds, axis=-1).argmin(1)
        self._assigned = [(int(each), int(each)) for each in nearest]
        for event in range(len(positions)):
            self._count(event, 1)

    def sweep(self) -> None:
        for event in self._rng.permutation(len(self._positions)).tolist():
            self._count(event, -1)
            sizes = self.pairs.sum(1)
            concept = np.log(sizes + ALPHA / MOST) - np.log(sizes + GAMMA)
            concept += sum(
                _bag_logs(counts, bag[event]) for counts, bag in zip(self.counts, self._bags, strict=True)
            )
            logs = concept[:, None] + np.log(self.pairs + GAMMA / MOST) + self._position_logs(event)
            self._assigned[event] = divmod(int(np.argmax(logs + self._rng.gumbel(size=logs.shape))), MOST)
            self._count(event, 1)

    def _count(self, event: int, sign: int) -> None:
        (concept, region), position = self._assigned[event], self._positions[event]
        self.pairs[concept, region] += sign
        self.sums[region] += sign * position
        self._squares[region] += sign * np.outer(position, position)
        for counts, bag in zip(self.counts, self._bags, strict=True):
            counts[concept] += sign * bag[event]

    def _position_logs(self, event: int) -> np.ndarray:
        """Each region's posterior predictive, a Student's t in two dimensions."""
        sizes = self.pairs.sum(0)
        weight, freedom = sizes + K0, sizes + N0 - 1
        means = self.sums / weight[:, None]
        scatter = V0 + self._squares - weight[:, None, None] * means[:, :, None] * means[:, None]
        shape = scatter * ((weight + 1) / (weight * freedom))[:, None, None]
        offsets = self._positions[event] - means
        distances = (offsets * np.linalg.solve(shape, offsets[..., None])[..., 0]).sum(1)
        return -np.log(np.linalg.det(shape)) / 2 - (freedom / 2 + 1) * np.log1p(distances / freedom)


def _bag_logs(counts: np.ndarray, bag: np.ndarray) -> np.ndarray:
    """Each concept's Dirichlet-multinomial probability of the bag, drawn an item at a time."""
    logs, totals, drawn = np.zeros(len(counts)), (counts + BETA).sum(1), 0
    for item in np.flatnonzero(bag):
        for again in range(int(bag[item])):
            logs += np.log((counts[:, item] + BETA + again) / (totals + drawn))
            drawn += 1
    return logs
