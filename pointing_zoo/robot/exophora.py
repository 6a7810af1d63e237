"""Which mapped object "that cup" means (Oyama et al., RO-MAN 2023). Positions are metres in the map."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pointing_zoo.errors import PointingZooError
from pointing_zoo.robot.mentions import Series
from pointing_zoo.robot.vocabulary import same_thing, spelling

USUAL_DISTANCE, LEAST_DISTANCE = 2.0, 0.1  # metres from the speaker to a robot whose place is not known
FLOOR = 1e-12


class MappedObject(NamedTuple):
    id: int | str
    position: np.ndarray
    scores: dict[str, float]  # the detector's, normalised over its classes


class Ranking(NamedTuple):
    objects: list[MappedObject]  # best first
    probability: list[float]


@dataclass(frozen=True)
class Cues:
    """Any may be missing."""

    eye: np.ndarray | None = None
    wrist: np.ndarray | None = None
    left_shoulder: np.ndarray | None = None
    right_shoulder: np.ndarray | None = None
    robot: np.ndarray | None = None
    demonstrative: Series | None = None
    category: str | None = None

    @property
    def direction(self) -> np.ndarray | None:
        if self.eye is None or self.wrist is None or np.array_equal(self.eye, self.wrist):
            return None
        return _unit(np.subtract(self.wrist, self.eye))

    @property
    def speaker(self) -> np.ndarray | None:
        shoulders = [each for each in (self.left_shoulder, self.right_shoulder) if each is not None]
        stand_in = np.mean(shoulders, 0) if shoulders else self.wrist
        return stand_in if self.eye is None else np.asarray(self.eye)


def resolve(objects: Sequence[MappedObject], cues: Cues, concentration: float = 1.0) -> Ranking:
    """The normalised product of the three estimators."""
    if not objects:
        raise PointingZooError("the map has no objects")
    positions = np.array([each.position for each in objects], float)
    logs = np.zeros(len(objects))
    if (region := demonstrative_region(cues)) is not None:
        logs += region(positions)
    if cues.category:
        logs += np.log(category_scores(objects, cues.category) + FLOOR)
    if (direction := cues.direction) is not None:
        logs += concentration * _unit(positions - cues.eye) @ direction  # a von Mises density
    probability = np.exp(logs - np.logaddexp.reduce(logs))
    order = np.argsort(-logs, kind="stable")
    return Ranking([objects[n] for n in order], probability[order].tolist())


def category_scores(objects: Sequence[MappedObject], category: str) -> np.ndarray:
    """By the map's own word for the category or, failing that, by its synonyms."""
    classes = sorted({name for each in objects for name in each.scores})
    names = [name for name in classes if spelling(name) == spelling(category)]
    if not (names := names or [name for name in classes if same_thing(name, category)]):
        raise PointingZooError(f"the map has no scores for {category!r}, only for: {', '.join(classes)}")
    return np.array([sum(each.scores.get(name, 0.0) for name in names) for each in objects])


def demonstrative_region(cues: Cues) -> Callable[[np.ndarray], np.ndarray] | None:
    """The log density of the region at `[..., 3]` positions, if the cues give one."""
    series, speaker, robot, direction = cues.demonstrative, cues.speaker, cues.robot, cues.direction
    apart = USUAL_DISTANCE if speaker is None or robot is None else np.linalg.norm((speaker - robot)[:2])
    variance = max(float(apart), LEAST_DISTANCE)

    def about(mean: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        return lambda positions: -((positions - mean) ** 2).sum(-1) / (2 * variance)

    regions = []
    if series == "ko" and speaker is not None:
        regions.append(about(speaker if cues.wrist is None else np.asarray(cues.wrist)))
    if series in ("so", "that") and robot is not None:
        regions.append(
            about(np.asarray(robot) if speaker is None else 0.9 * np.asarray(robot) + 0.1 * speaker)
        )
    if series in ("a", "that") and speaker is not None:
        near = about(speaker)
        regions.append(
            about(speaker + 3 * variance * direction)
            if direction is not None
            else lambda positions: np.log(FLOOR - np.expm1(near(positions)))
        )
    return (lambda positions: np.logaddexp.reduce([each(positions) for each in regions])) if regions else None


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
