"""The labels of a simulated clip. docs/data.md describes each field."""

from typing import Any

import numpy as np

from pointing_zoo.clock import RATE, steps_before
from pointing_zoo.features.landmarks import ARMS
from pointing_zoo.simulation.camera import Camera
from pointing_zoo.simulation.scene import STEPS, Scene, Thing, middle_moment
from pointing_zoo.simulation.soundtrack import Utterance


def annotate_points(scene: Scene, in_sight: np.ndarray) -> list[dict[str, Any]]:
    camera, points = scene.camera, []
    for index, (act, thing) in enumerate(zip(scene.points, scene.things, strict=False)):
        steps, moment = range(steps_before(act.start), min(steps_before(act.end), STEPS)), middle_moment(act)
        ahead = camera.project(thing.centre)[2] > 0.2
        if steps:
            boxes = ((each.category, _box(camera, each, moment)) for each in scene.things)
            points.append(
                {
                    "start": steps.start / RATE,
                    "end": steps.stop / RATE,
                    "arm": ARMS[act.side],
                    "hidden": [step for step in steps if not in_sight[step, act.side]],
                    "target": thing.category,
                    "object": index,
                    "step": moment // 2,
                    "box": _box(camera, thing, moment),
                    "centre": _rounded(camera.pixels(thing.centre, moment)) if ahead else None,
                    "candidates": [{"category": category, "box": box} for category, box in boxes if box],
                }
            )
    return points


def annotate(scene: Scene, in_sight: np.ndarray, said: list[Utterance], upright: bool) -> dict[str, Any]:
    camera, points = scene.camera, annotate_points(scene, in_sight)
    in_view = all(point["box"] for point in points)
    posture = "upright" if upright else "varied"
    return {
        "steps": STEPS,
        "condition": f"{posture}, {'in view' if in_view else 'out of view'}" if points else "no pointing",
        "posture": scene.performance.posture,
        "points": points,
        "acts": [
            {"name": act.name, "start": round(act.start, 2), "end": round(act.end, 2)}
            for act in scene.performance.acts
        ],
        "transcript": "。".join(each.text for each in said if each.by_actor),
        "utterances": [
            each._asdict() | {"start": round(each.start, 2), "end": round(each.end, 2)} for each in said
        ],
        "wrists": _wrists(scene),
        "objects": [
            {
                "category": thing.category,
                "position": _rounded(thing.centre, 3),
                "boxes": [_box(camera, thing, 2 * step) for step in range(STEPS)],
            }
            for thing in scene.things
        ],
        "camera": {
            "size": camera.size,
            "focal": round(camera.focal, 2),
            "position": _rounded(camera.position, 4),
            "axes": _rounded(camera.axes, 5),
            "drift": _rounded(camera.drift[::2], 4),
        },
    }


def _wrists(scene: Scene) -> list[Any] | None:
    """`[step, arm, 3]`: the actor's wrists in pixels, and the pixels that a metre spans there."""
    if not scene.figures:
        return None
    skeleton, camera = scene.figures[0].skeleton, scene.camera
    wrists = np.stack([skeleton.joint("wrist.L"), skeleton.joint("wrist.R")], 1)[::2]
    pixels = [camera.pixels(pair, 2 * step) for step, pair in enumerate(wrists)]
    return _rounded(np.dstack([pixels, camera.focal / camera.project(wrists)[..., 2].clip(0.1)]))


def _box(camera: Camera, thing: Thing, moment: int) -> list[Any] | None:
    """Left, top, right and bottom, if the thing's centre is in the picture."""
    if not camera.shows(thing.centre, moment):
        return None
    pixels = camera.pixels(thing.mesh.vertices, moment).clip(0, camera.size)
    return _rounded(np.concatenate([pixels.min(0), pixels.max(0)]))


def _rounded(values: np.ndarray, places: int = 1) -> list[Any]:
    return values.round(places).tolist()
