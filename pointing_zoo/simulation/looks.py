"""Skin, face, hair and clothes: colours on a body's mesh, and a little bulk."""

import numpy as np
from numpy.random import Generator

from pointing_zoo.simulation.bodies import Body, rig
from pointing_zoo.simulation.chance import colour, pick
from pointing_zoo.simulation.meshes import Mesh
from pointing_zoo.simulation.raster import normals

PALE, DARK = np.array([[0.95, 0.78, 0.68], [0.36, 0.22, 0.15]])
HAIR = {(0.05, 0.04, 0.04): 6.0, (0.22, 0.13, 0.07): 3.0, (0.6, 0.48, 0.28): 1.0, (0.6, 0.6, 0.6): 1.0}


def dress(rng: Generator, body: Body) -> Mesh:
    tone = PALE + (DARK - PALE) * rng.beta(1.1, 2.4) + rng.normal(0, 0.012, 3)
    colours = tone * rng.normal(1, 0.012, (len(body.vertices), 1))
    bulk = np.zeros(len(colours))
    _clothes(rng, body, colours, bulk)
    _head(rng, body, colours, bulk)
    vertices = body.vertices + normals(body.vertices, rig().faces) * bulk[:, None]
    return Mesh(vertices, colours, rig().faces)


def _clothes(rng: Generator, body: Body, colours: np.ndarray, bulk: np.ndarray) -> None:
    x, y, z = body.vertices.T
    arms = rig().held_by("upperarm", "lowerarm")
    bare = rig().held_by("wrist", "finger", "metacarpal", "head", "eye", "neck02", "neck03")
    shoulder, wrist = body.joint("upperarm01.L"), body.joint("wrist.L")
    down_arm = (np.column_stack([abs(x), y, z]) - shoulder) @ (wrist - shoulder)
    down_arm /= np.sum((wrist - shoulder) ** 2)
    sleeves = pick(rng, {0.0: 1, 0.3: 4, 0.7: 1, 0.96: 5})
    above = arms | (z > body.joint("upperleg01.L")[2] + rng.uniform(-0.07, 0.08))
    top = ~bare & above & (z < body.joint("neck01")[2] + 0.01) & ~(arms & (down_arm > sleeves))
    cuff = body.joint("lowerleg01.L" if rng.random() < 0.2 else "foot.L")[2]
    shoes = z < body.joint("foot.L")[2] + 0.02
    for part, paint, loose in (
        (top, _cloth(rng, body), rng.uniform(0.004, 0.022)),
        (~bare & ~above & (z > cuff), colour(rng, 0.7) * rng.uniform(0.3, 1), rng.uniform(0.005, 0.02)),
        (shoes, colour(rng, 0.4), 0.01),
    ):
        folds = np.sin(body.vertices @ rng.normal(0, 35, (3, 4))).mean(1)
        colours[part] = (paint * (1 + 0.15 * folds[:, None]))[part]
        bulk[part] = loose * (1 + 0.3 * folds[part])


def _cloth(rng: Generator, body: Body) -> np.ndarray:
    x, y, z = body.vertices.T
    chest = body.joint("spine01")
    pattern = pick(
        rng,
        [
            *[np.zeros(len(x), bool)] * 3,
            np.sin(z * rng.uniform(40, 120)) > 0,  # stripes
            np.sin(body.vertices @ rng.normal(0, 50, (3, 3))).sum(1) > 0.7,  # a print
            (abs(x) < rng.uniform(0.03, 0.08)) & (y < chest[1]),  # an open jacket
            (abs(x) < 0.09) & (abs(z - chest[2]) < 0.06),  # a logo
        ],
    )
    return np.where(pattern[:, None], colour(rng), colour(rng))


def _head(rng: Generator, body: Body, colours: np.ndarray, bulk: np.ndarray) -> None:
    eye = body.joint("eye.L")
    # From the left eye, mirrored, in units that make the eyes 6 cm apart.
    x, y, z = ((np.column_stack([abs(body.vertices[:, 0]), body.vertices[:, 1:]]) - eye) * 0.03 / eye[0]).T
    head = rig().held_by("head", "neck02", "neck03")
    face = head & (y < 0.02)
    hair = np.array(pick(rng, HAIR))
    colours[face & (np.hypot(x / 0.022, z / 0.012) < 1)] *= 0.75
    colours[face & (abs(x - 0.003) < 0.024) & (abs(z - 0.02) < 0.005)] = 0.7 * hair + 0.05
    if not body.female and rng.random() < 0.2:
        colours[head & (y < 0.06) & (z < -0.05)] *= rng.uniform(0.3, 0.8)
    colours[face & (np.hypot((x + 0.03) / 0.025, (z + 0.068) / 0.009) < 1)] *= (0.85, 0.58, 0.6)
    colours[rig().eyes] = np.where(np.hypot(x, z)[rig().eyes, None] < 0.0075, 0.06, 0.8)
    nape = -0.16 if body.female and rng.random() < 0.7 else -0.06
    hairline = np.interp(y, [0.02, 0.06, 0.1, 0.13], [rng.uniform(0.035, 0.07), 0.025, nape / 2, nape])
    scalp = head & (z > hairline)
    if rng.random() > 0.05:
        colours[scalp] = hair * rng.uniform(0.7, 1.3, (scalp.sum(), 1))
        bulk[scalp] = rng.uniform(0.006, 0.025) * np.minimum((z - hairline)[scalp] / 0.02, 1)
    if rng.random() < 0.2:
        mask = head & (y < 0.055) & (z < -0.022) & (z > -0.125)
        colours[mask], bulk[mask] = pick(rng, [(0.9, 0.9, 0.92), (0.6, 0.75, 0.88), (0.1, 0.1, 0.1)]), 0.004
