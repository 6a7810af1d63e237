"""Which hands are read, for bodies made from the demo's pointing one."""

import numpy as np
import pytest

from pointing_zoo.features.hand_effort import Effort, HandPlanner
from pointing_zoo.features.landmarks import ARMS, ELBOW, HIP, SHOULDER, WRIST, Landmarks, pixels_per_metre


@pytest.fixture
def pose(demo_result):
    """Makes a body whose right arm points. The left one is a copy of it, so many metres higher."""
    [event] = demo_result.events
    seen, side = demo_result.tracks.body(event.track, event.peak_step), ARMS.index(event.arm)

    def make(left_higher, left_visibility, shift=0.0):
        body = Landmarks(seen.flat.copy())
        for points in (body.body_pixels, body.body_metres):
            points[SHOULDER:HIP] = points[SHOULDER + side : HIP : 2].repeat(2, 0)
        scale = pixels_per_metre(body)
        body.body_pixels[ELBOW:HIP:2, 1] -= left_higher * scale
        body.body_metres[ELBOW:HIP:2, 1] -= left_higher
        body.body_pixels[:, 1] += shift * scale
        body.visibility[[WRIST, WRIST + 1]] = left_visibility, 0.99
        return body

    return make


@pytest.mark.parametrize(
    ("higher", "visibility", "efforts"),
    [
        (0.05, 0.3, [Effort.SKIP, Effort.PERSIST]),  # behind the right hand
        (0.3, 0.3, [Effort.READ, Effort.READ]),  # doubtful, but in the open
        (0.05, 0.9, [Effort.READ, Effort.READ]),
        (0.3, 0.01, [Effort.SKIP, Effort.PERSIST]),
    ],
)
def test_a_body_gets_two_crops_at_most_and_a_covered_hand_none(pose, higher, visibility, efforts):
    assert HandPlanner()(pose(higher, visibility)) == efforts


def test_a_swinging_hand_gets_no_second_crop(pose):
    plan = HandPlanner()
    efforts = [plan(pose(0, 0, shift))[1] for shift in np.cumsum([0, 0.05, 0.25, 0.05])]
    assert efforts == [Effort.PERSIST, Effort.PERSIST, Effort.READ, Effort.PERSIST]
