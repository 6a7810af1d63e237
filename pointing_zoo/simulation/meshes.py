"""Coloured triangle meshes, and the shapes that rooms and objects are made of."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pointing_zoo.simulation.geometry import Numbers

STILL = np.eye(3)


class Mesh(NamedTuple):
    vertices: np.ndarray  # [vertex, 3]
    colours: np.ndarray  # [vertex, 3], 0 to 1
    faces: np.ndarray  # [face, 3]

    def moved(self, offset: Numbers = 0.0, rotation: np.ndarray = STILL) -> "Mesh":
        return self._replace(vertices=self.vertices @ rotation.T + offset)


def joined(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(mesh.vertices) for mesh in meshes[:-1]])
    return Mesh(
        np.concatenate([mesh.vertices for mesh in meshes]),
        np.concatenate([mesh.colours for mesh in meshes]),
        np.concatenate([mesh.faces + start for mesh, start in zip(meshes, starts, strict=True)]),
    )


def quads(corners: np.ndarray, colours: Numbers) -> Mesh:
    """Flat faces from corners `[quad, 4, 3]`, in one colour or one each."""
    faces = 4 * np.arange(len(corners))[:, None, None] + np.array([[0, 1, 2], [0, 2, 3]])
    each = np.broadcast_to(colours, (len(corners), 3)).repeat(4, 0)
    return Mesh(corners.reshape(-1, 3), each, faces.reshape(-1, 3))


def box(size: Numbers, colour: Numbers, at: Numbers = 0.0) -> Mesh:
    """A box whose bottom is centred on `at`."""
    corners = (np.indices((2, 2, 2)).reshape(3, -1).T - [0.5, 0.5, 0]) * size + at
    sides = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
    return quads(corners[sides], colour)


def lathe(outline: Numbers, colour: Numbers, at: Numbers = 0.0, sides: int = 14) -> Mesh:
    """The solid that an outline of (radius, height) pairs sweeps about the vertical."""
    radii, heights = np.asarray(outline, float).T[:, :, None]
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    rings = np.stack(np.broadcast_arrays(radii * np.cos(angles), radii * np.sin(angles), heights), -1)
    here = np.arange(rings.size // 3).reshape(-1, sides)
    after = np.roll(here, -1, 1)
    faces = np.stack([here[:-1], after[:-1], after[1:], here[:-1], after[1:], here[1:]], -1)
    vertices = rings.reshape(-1, 3) + at
    return Mesh(vertices, np.broadcast_to(colour, vertices.shape), faces.reshape(-1, 3))


def ball(radius: float, colour: Numbers, centre: Numbers = 0.0, stretch: float = 1.0) -> Mesh:
    angles = np.linspace(0, np.pi, 9)
    return lathe(radius * np.column_stack([np.sin(angles), -stretch * np.cos(angles)]), colour, centre)


def rod(radius: float, length: float, colour: Numbers, at: Numbers = 0.0) -> Mesh:
    return lathe(
        [(0, 0), (radius, 0), (radius, 0), (radius, length), (radius, length), (0, length)], colour, at
    )
