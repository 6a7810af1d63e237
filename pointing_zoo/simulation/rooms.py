"""Floor, walls and furniture round a person who stands at the origin."""

import numpy as np
from numpy.random import Generator

from pointing_zoo.simulation.chance import colour, pick
from pointing_zoo.simulation.geometry import UP, turn, unit
from pointing_zoo.simulation.meshes import Mesh, box, joined, quads

TILES = 36


def make_room(rng: Generator, viewpoint: np.ndarray, reach: float) -> Mesh:
    """A room, or now and then a yard, that holds the camera and all within `reach` metres."""
    half = max(reach, float(np.linalg.norm(viewpoint[:2]))) + rng.uniform(0.3, 1.5)
    tall = max(viewpoint[2] + 0.5, 3.5)
    spin = turn(UP, rng.uniform(0, 90))
    corner, width = np.array([-half, -half, 0]), np.array([2 * half, 0, 0])
    floor = _tiled(rng, corner, width, width[[1, 0, 2]], colour(rng, 0.6, 0.2), rng.uniform(0.01, 0.12))
    parts, paint = [floor], colour(rng, 0.4, 0.45)
    for wall in range(4):
        hung = [_tiled(rng, corner, width, tall * UP, paint, pick(rng, [0.005, 0.02, 0.08]))]
        for _ in range(rng.integers(2, 8)):  # pictures, windows and doors
            at = (rng.uniform(-half, half), -half, pick(rng, [0, rng.uniform(0.8, 1.8)]))
            hung.append(
                box((rng.uniform(0.3, 1.4), rng.uniform(0.03, 0.1), rng.uniform(0.3, 2)), colour(rng), at)
            )
        parts.append(joined(hung).moved(0, turn(UP, 90 * wall)))
    parts = [joined(parts).moved(0, spin)]
    away = -unit(viewpoint * [1, 1, 0])
    for _ in range(rng.integers(2, 10)):  # behind the person, so as not to hide them
        at = turn(UP, rng.uniform(-80, 80)) @ away * rng.uniform(1.9, max(half, 2))
        parts.append(pick(rng, [_shelves, _cupboard, _desk])(rng).moved(at, spin))
    return joined(parts)


def table(rng: Generator, width: float, depth: float, height: float) -> Mesh:
    wood = colour(rng, 0.6, 0.2)
    legs = [
        box((0.04, 0.04, height - 0.03), wood, (x * width, y * depth, 0))
        for x in (-0.45, 0.45)
        for y in (-0.45, 0.45)
    ]
    return joined([box((width, depth, 0.035), wood, (0, 0, height - 0.035)), *legs])


def seating(rng: Generator, posture: str, hips: np.ndarray, recline: float, eye_level: float) -> list[Mesh]:
    """What the person sits on, and sometimes a table before them that the camera sees over."""
    parts, top, cloth = [], hips[2] - 0.1, colour(rng)
    width = pick(rng, [0.46, 1.7])
    if posture in ("sitting", "reclining"):
        depth = 0.45 if posture == "sitting" else 1.3
        parts.append(box((width, depth, max(top, 0.02)), cloth, (0, 0.18 - depth / 2, 0)))
        back = box((width, 0.1, rng.uniform(0.25, 0.55)), cloth)
        parts.append(back.moved((0, 0.24, top), turn(np.array([1.0, 0, 0]), -recline)))
    height = 0.75 if posture == "standing" else hips[2] + 0.15
    chance = {"sitting": 0.45, "standing": 0.15, "cross-legged": 0.25}.get(posture, 0)
    if rng.random() < chance and eye_level > height + 0.25:
        parts.append(table(rng, rng.uniform(0.8, 1.6), 0.7, height).moved((0, -0.68, 0)))
    return parts


def _tiled(
    rng: Generator, corner: np.ndarray, first: np.ndarray, second: np.ndarray, paint: np.ndarray, grain: float
) -> Mesh:
    """A plane in small tiles, of which only those behind the camera go undrawn."""
    cells = np.indices((TILES, TILES)).reshape(2, -1).T[:, None] + np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    return quads(
        corner + cells / TILES @ np.array([first, second]), paint * rng.normal(1, grain, (TILES**2, 1))
    )


def _cupboard(rng: Generator) -> Mesh:
    return box(rng.uniform([0.4, 0.4, 0.4], [1.3, 0.6, 2]), colour(rng, 0.7))


def _desk(rng: Generator) -> Mesh:
    return table(rng, rng.uniform(0.6, 1.4), 0.6, rng.uniform(0.4, 0.8))


def _shelves(rng: Generator) -> Mesh:
    levels = 0.38 * np.arange(1, rng.integers(3, 6))
    things = [
        box(rng.uniform([0.04, 0.2, 0.1], [0.2, 0.25, 0.3]), colour(rng), (x, 0, level))
        for level in levels
        for x in rng.uniform(-0.35, 0.35, 4)
    ]
    return joined([*(table(rng, 0.9, 0.3, level) for level in levels), *things])
