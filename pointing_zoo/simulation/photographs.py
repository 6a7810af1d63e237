"""Single pictures of points. A scene costs a thirtieth of a clip this way, and boxes need many scenes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from pointing_zoo.clock import RATE
from pointing_zoo.simulation.annotation import annotate_points
from pointing_zoo.simulation.bodies import make_body
from pointing_zoo.simulation.rendering import Renderer
from pointing_zoo.simulation.scene import stagings
from pointing_zoo.simulation.sentences import sentence

IN_VIEW, SPOKEN = 0.65, 0.9


def photographs(rng: Generator, split: str) -> Iterator[tuple[np.ndarray, dict[str, Any]]]:
    """One person without end, each time in another room, with the pointing arm in sight."""
    in_view = bool(rng.random() < IN_VIEW)
    for scene in stagings(rng, make_body(rng), False, in_view):
        renderer, index = Renderer(rng, scene), int(rng.integers(len(scene.points)))
        for point in annotate_points(scene, renderer.in_sight)[index : index + 1]:
            image = renderer.picture(point["step"])
            if renderer.in_sight[point["step"], scene.points[point["object"]].side]:
                words = sentence(rng, "instruction", split, point["target"]) if rng.random() < SPOKEN else ""
                labels = {
                    "condition": f"photograph, {'in view' if in_view else 'out of view'}",
                    "points": [point | {"start": 0.0, "end": 1 / RATE, "step": 0, "hidden": []}],
                    "unsure": [[0.0, 1 / RATE]],  # a picture teaches nothing of timing
                    "transcript": words,
                }
                yield image, labels
