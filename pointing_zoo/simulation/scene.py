"""Everything in a clip before it is drawn: people, camera, objects and room."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from pointing_zoo.clock import RATE
from pointing_zoo.simulation.bodies import SIDES, Body, make_body
from pointing_zoo.simulation.camera import Camera, place_camera
from pointing_zoo.simulation.chance import colour, log_uniform, pick
from pointing_zoo.simulation.geometry import UP, turn, unit
from pointing_zoo.simulation.looks import dress
from pointing_zoo.simulation.meshes import Mesh, joined
from pointing_zoo.simulation.objects import CATEGORIES, make_object
from pointing_zoo.simulation.performance import Performance, perform
from pointing_zoo.simulation.rooms import make_room, seating, table
from pointing_zoo.simulation.script import Act
from pointing_zoo.simulation.skeleton import Skeleton, animate

STEPS = 40
EXPOSURE = 1 / 30  # seconds; the longest that the shutter is open
# Two moments a step: as the shutter opens, and as it closes.
TIMES = (np.arange(STEPS)[:, None] / RATE + [0, EXPOSURE]).ravel()
AIM_ERROR = np.radians(3.2)  # on each axis, which makes the 4 degrees measured in people


class Figure(NamedTuple):
    body: Body
    mesh: Mesh
    skeleton: Skeleton


class Thing(NamedTuple):
    category: str
    mesh: Mesh

    @property
    def centre(self) -> np.ndarray:
        return (self.mesh.vertices.min(0) + self.mesh.vertices.max(0)) / 2


@dataclass
class Scene:
    performance: Performance
    figures: list[Figure]  # the actor first; none in an empty room
    camera: Camera
    points: list[Act]  # those within the clip; the first things are their targets, in order
    things: list[Thing]
    still: Mesh  # all that does not move


def middle_moment(act: Act) -> int:
    """An index into TIMES: a step halfway through the part of the act that the clip holds."""
    return 2 * int(np.clip(round((max(act.start, 0) + min(act.end, TIMES[-2])) / 2 * RATE), 0, STEPS - 1))


def stage(rng: Generator, body: Body, upright: bool, in_view: bool | None) -> Scene:
    """With `in_view` set, there is a point, and every target is in or out of view as asked."""
    return next(stagings(rng, body, upright, in_view))


def stagings(rng: Generator, body: Body, upright: bool, in_view: bool | None) -> Iterator[Scene]:
    """Scenes without end. A performance, which is costly, serves many cameras and rooms."""
    while True:
        performance = perform(rng, TIMES, "upright" if upright else "varied")
        points = [
            act for act in performance.acts if act.name == "point" and act.end > 0.1 and act.start < TIMES[-2]
        ]
        if len(points) > 4 or (in_view is not None and not points):
            continue
        skeleton = animate(body, performance.motion)
        for _ in range(30):
            camera = place_camera(rng, TIMES, np.median(skeleton.joint("neck01"), 0), body.height)
            spots = [_target(rng, skeleton, performance, act) for act in points]
            shown = [camera.shows(spot, middle_moment(act)) for spot, act in zip(spots, points, strict=True)]
            if in_view is None or all(each == in_view for each in shown):
                actor = Figure(body, dress(rng, body), skeleton)
                scene = _furnish(rng, performance, actor, camera, points, spots)
                if in_view is None and rng.random() < 0.015:
                    scene.figures, scene.points, scene.performance = [], [], performance._replace(acts=[])
                yield scene


def _target(rng: Generator, skeleton: Skeleton, performance: Performance, act: Act) -> np.ndarray:
    """A place on the line that the person means, above the floor and below the ceiling."""
    moment = middle_moment(act)
    knuckle = skeleton.joint(f"finger2-1.{SIDES[act.side]}")[moment]
    assert act.direction is not None
    meant = turn(UP, performance.motion.heading[moment]) @ act.direction
    direction = unit(meant + rng.normal(0, AIM_ERROR, 3))
    room = ((0.1 if direction[2] < 0 else 2.6) - knuckle[2]) / direction[2]
    return knuckle + direction * min(log_uniform(rng, 0.6, 3.5), max(room, 0.15))


def _furnish(
    rng: Generator,
    performance: Performance,
    actor: Figure,
    camera: Camera,
    points: list[Act],
    spots: list[np.ndarray],
) -> Scene:
    count = max(int(rng.integers(3, 7)), len(spots))
    while len(spots) < count:
        spot = turn(UP, rng.uniform(0, 360)) @ [rng.uniform(1, 3), 0, pick(rng, [0.1, 0.5, 0.85, 1.2])]
        blocks = unit(spot - camera.position) @ camera.axes[2] > 0.95 and spot @ camera.axes[2] < 0
        if not blocks and (camera.shows(spot, 0) or rng.random() < 0.1):
            spots = [*spots, spot]
    things: list[Thing] = []
    hips = actor.skeleton.joint("upperleg01.L")[0]
    parts = seating(rng, performance.posture, hips, performance.motion.recline, camera.position[2])
    for spot in spots:
        category = (
            pick(rng, things).category if things and rng.random() < 0.3 else pick(rng, list(CATEGORIES))
        )
        mesh = make_object(category, colour(rng, 1.0, 0.3) ** 1.5)
        base = max(spot[2] - mesh.vertices[:, 2].max() / 2, 0.0)
        floor, spin = spot * [1, 1, 0], turn(UP, rng.uniform(0, 360))
        things.append(Thing(category, mesh.moved(floor + base * UP, spin)))
        if base > 0.05:
            parts.append(table(rng, 0.3, 0.3, base).moved(floor, spin))
    reach = max(float(np.linalg.norm(spot[:2])) for spot in spots)
    still = joined([make_room(rng, camera.position, reach), *parts, *(thing.mesh for thing in things)])
    figures = [actor, _bystander(rng, camera)] if rng.random() < 0.07 else [actor]
    return Scene(performance, figures, camera, points, things, still)


def _bystander(rng: Generator, camera: Camera) -> Figure:
    body, motion = make_body(rng), perform(rng, TIMES, "bystander").motion
    away = unit(camera.axes[2] * [1, 1, 0])
    motion.place += turn(UP, pick(rng, [-1, 1]) * rng.uniform(30, 85)) @ away * rng.uniform(1.1, 2.5)
    motion.heading += rng.uniform(0, 360)
    return Figure(body, dress(rng, body), animate(body, motion))
