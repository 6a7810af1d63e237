"""Drawing a scene step by step, with a real camera's faults."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from pointing_zoo.simulation import raster
from pointing_zoo.simulation.bodies import SIDES, rig
from pointing_zoo.simulation.chance import colour, log_uniform, pick
from pointing_zoo.simulation.geometry import UP, basis, rotated, unit
from pointing_zoo.simulation.meshes import Mesh, ball, box, joined, rod
from pointing_zoo.simulation.objects import BLACK, make_object
from pointing_zoo.simulation.scene import STEPS, TIMES, Figure, Scene
from pointing_zoo.simulation.skeleton import rest_hand

CLOSE = 260  # pixels a metre; under it fingers are so thin that a pixel needs four samples
FLESH = 0.09  # metres from a joint to the surface that may cover it


class Renderer:
    """Iterates over the pictures. After that, `in_sight` says which arms could be read in each."""

    def __init__(self, rng: Generator, scene: Scene) -> None:
        self.in_sight = np.zeros((STEPS, 2), bool)
        self._rng, self._scene, self._camera = rng, scene, scene.camera
        self._lamp = unit(rng.normal(0, 0.6, 3) + 0.9 * UP - 0.6 * scene.camera.axes[2])
        self._ambient = rng.uniform(0.3, 0.7)
        self._tint = rng.normal(1, 0.04, 3) * (
            rng.uniform(0.85, 1.25) if rng.random() < 0.85 else rng.uniform(0.35, 0.8)
        )
        self._shutter = pick(rng, [0.0, 0.5, 1.0])
        self._blur = pick(rng, {0.0: 4, rng.uniform(0.4, 0.8): 4, rng.uniform(0.8, 1.4): 1})
        self._props = [(act, _prop(rng, act.prop)) for act in scene.performance.acts if act.prop]
        width, height = scene.camera.size
        self._fine = fine = (
            1 if scene.camera.focal / np.linalg.norm(scene.camera.position - UP) > CLOSE else 2
        )
        self._still: np.ndarray = np.full((height * fine, width * fine, 3), 200, np.uint8)
        self._nearness = np.zeros(self._still.shape[:2], np.float32)
        still = scene.still
        raster.fill(
            self._still,
            self._nearness,
            self._project(still.vertices),
            self._lit(still, False),
            still.faces,
            False,
        )
        stains = cv2.resize(rng.normal(1, 0.05, (12, 16)).astype(np.float32), (width * fine, height * fine))
        self._still = cv2.multiply(self._still, cv2.merge([stains] * 3), dtype=cv2.CV_8U)
        self._background = cv2.resize(self._still, (width, height), interpolation=cv2.INTER_AREA)
        noise = rng.standard_normal((height + 64, width, 3), np.float32) * log_uniform(rng, 0.5, 5)
        self._noise = noise.astype(np.int8)

    def __iter__(self) -> Iterator[np.ndarray]:
        return map(self.picture, range(STEPS))

    def picture(self, step: int) -> np.ndarray:
        image = self._background.copy()
        if self._scene.figures:
            self._draw_people(image, step)
        drift = self._camera.drift[2 * step]
        if drift[:, 2].any():
            image = cv2.warpAffine(image, drift, self._camera.size, borderMode=cv2.BORDER_REFLECT)
        if self._blur:
            image = cv2.GaussianBlur(image, (0, 0), self._blur)
        row = self._rng.integers(64)
        return cv2.add(image, self._noise[row : row + len(image)], dtype=cv2.CV_8U)

    def _draw_people(self, image: np.ndarray, step: int) -> None:
        mesh, fine = self._people(2 * step, step), self._fine
        colours, start = self._lit(mesh, True), self._project(mesh.vertices)
        joints = self._project(self._scene.figures[0].skeleton.joints[2 * step : 2 * step + 2])
        smear = self._shutter * abs(joints[1] - joints[0])[:, :2].max() / fine
        exposures = [start]
        if smear > 3:
            moved = self._project(self._people(2 * step + 1, step).vertices) - start
            exposures = [start + moved * share * self._shutter for share in (0, 0.5, 1)]
        ends = np.concatenate([exposures[0], exposures[-1]])[:, :2].T.copy() / fine
        left, top = np.clip(ends.min(1) - 1, 0, self._camera.size).astype(int)
        right, bottom = np.clip(ends.max(1) + 2, 0, self._camera.size).astype(int)
        if left == right or top == bottom:
            return
        window, corner = (
            np.s_[top * fine : bottom * fine, left * fine : right * fine],
            [left * fine, top * fine, 0],
        )
        patch = image[top:bottom, left:right]
        for count, points in enumerate(reversed(exposures), 1):
            sampled, nearness = self._still[window].copy(), self._nearness[window].copy()
            raster.fill(sampled, nearness, points - corner, colours, mesh.faces, True)
            drawn = cv2.resize(sampled, patch.shape[1::-1], interpolation=cv2.INTER_AREA)
            patch[:] = cv2.addWeighted(patch, 1 - 1 / count, drawn, 1 / count, 0)
        self.in_sight[step] = [self._readable(side, 2 * step, nearness, corner) for side in SIDES]

    def _readable(self, side: str, moment: int, nearness: np.ndarray, corner: list[int]) -> bool:
        """Whether the hand can be seen or, failing that, most of the forearm."""
        skeleton = self._scene.figures[0].skeleton
        elbow, wrist, knuckle, finger = (
            skeleton.joint(f"{name}.{side}")[moment]
            for name in ("lowerarm01", "wrist", "finger3-1", "finger2-3")
        )
        probes = np.array([*np.linspace(elbow, wrist, 4), knuckle, finger])
        x, y, depth = (self._project(probes) - corner).T
        cover = nearness[
            y.clip(0, len(nearness) - 1).astype(int), x.clip(0, nearness.shape[1] - 1).astype(int)
        ]
        seen = self._camera.shows(probes, moment) & (cover * (depth - FLESH) < 1)
        return bool(seen[4:].all() or seen[:4].sum() >= 3)

    def _people(self, moment: int, step: int) -> Mesh:
        parts = [_posed(figure, moment) for figure in self._scene.figures]
        body, _, skeleton = self._scene.figures[0]
        for act, prop in self._props:
            if act.start <= TIMES[2 * step] < act.end:
                side = SIDES[act.side]
                along, palm, knuckles = (skeleton.rotation(f"wrist.{side}")[moment] @ rest_hand(body, side)).T
                grip = skeleton.joint(f"finger3-1.{side}")[moment] + 0.04 * palm
                parts.append(prop.moved(grip, basis(along, palm * (1 if knuckles[2] > 0 else -1))))
        return joined(parts) if len(parts) > 1 else parts[0]

    def _project(self, points: np.ndarray) -> np.ndarray:
        return self._camera.project(points) * [self._fine, self._fine, 1]

    def _lit(self, mesh: Mesh, rounded: bool) -> np.ndarray:
        normals = raster.normals(mesh.vertices, mesh.faces)
        facing = normals @ self._lamp
        light = self._ambient + (1.1 - self._ambient) * (facing.clip(0) if rounded else abs(facing))
        if rounded:  # darker rims stand in for the shadows that set fingers apart
            light *= 0.62 + 0.42 * abs(normals @ self._camera.axes[2])
        return mesh.colours * (light[:, None] * self._tint)


def _posed(figure: Figure, moment: int) -> Mesh:
    rotations = figure.skeleton.rotations[moment]
    shifts = figure.skeleton.joints[moment] - rotated(rotations, figure.body.joints)
    moves = np.concatenate([rotations, shifts[..., None]], -1)
    return figure.mesh._replace(vertices=raster.skin(figure.mesh.vertices, rig().bones, rig().weights, moves))


def _prop(rng: Generator, name: str) -> Mesh:
    """Something to hold, centred on the origin."""
    if name == "dumbbell":
        mesh = joined([rod(0.015, 0.2, BLACK), *(ball(0.045, colour(rng), (0, 0, z)) for z in (0, 0.2))])
    elif name == "phone":
        mesh = box((0.07, 0.01, 0.145), BLACK)
    else:
        mesh = make_object(name, colour(rng))
    return mesh.moved(-mesh.vertices.mean(0))
