"""Vectors and rotations, batched over leading axes. The world is in metres with Z up."""

from typing import Any, TypeAlias

import numpy as np
from scipy.spatial.transform import Rotation

Numbers: TypeAlias = np.ndarray | tuple[Any, ...] | list[Any] | float

# A person who has not turned faces -Y, with +X on their left.
LEFT, FORWARD, UP = np.array([[1.0, 0, 0], [0, -1, 0], [0, 0, 1]])


def unit(vectors: Numbers) -> np.ndarray:
    return np.asarray(vectors) / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)


def across(vectors: np.ndarray, axis: np.ndarray) -> np.ndarray:
    """The direction of `vectors` once their part along the unit `axis` is taken away."""
    return unit(vectors - (vectors * axis).sum(-1, keepdims=True) * axis)


def turn(axis: np.ndarray, degrees: Numbers) -> np.ndarray:
    """Rotation matrices about the unit `axis`."""
    return Rotation.from_rotvec(np.radians(degrees)[..., None] * axis).as_matrix()


def swing(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """The shortest rotation from one direction to another."""
    cosine = (unit(start) * unit(end)).sum(-1).clip(-1, 1)
    return turn(unit(np.cross(start, end)), np.degrees(np.arccos(cosine)))


def basis(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Columns: the direction `first`, the one across it nearest to `second`, and their normal."""
    first = unit(first)
    second = across(second, first)
    return np.stack([first, second, np.cross(first, second)], -1)


def halfway(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The rotations midway between two lists of them."""
    start = Rotation.from_matrix(first)
    return (start * (start.inv() * Rotation.from_matrix(second)) ** 0.5).as_matrix()


def rotated(rotations: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    return (rotations @ vectors[..., None])[..., 0]


def bearing(azimuth: float, elevation: float) -> np.ndarray:
    """A direction as (sideways, forward, up), from degrees."""
    around, above = np.radians([azimuth, elevation])
    return np.array([np.sin(around) * np.cos(above), np.cos(around) * np.cos(above), np.sin(above)])
