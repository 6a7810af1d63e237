"""Drawing a step's skeleton, ray and score on its picture."""

import cv2
import numpy as np

from pointing_zoo.features.landmarks import ARMS, ELBOW, HIP, KNEE, SHOULDER, WRIST, Landmarks
from pointing_zoo.inference.ray import ray_at
from pointing_zoo.inference.result import Event, Result

LONGEST_SIDE = 1280
IDLE, POINTING, RAY = (80, 200, 255), (60, 230, 90), (255, 70, 50)
BONES = [
    *((joint, joint + 1) for joint in (SHOULDER, HIP)),
    *(
        (a + side, b + side)
        for a, b in ((SHOULDER, ELBOW), (ELBOW, WRIST), (SHOULDER, HIP), (HIP, KNEE))
        for side in (0, 1)
    ),
]
FINGERS = [[0, *range(first, first + 4)] for first in range(1, 21, 4)]


def annotated(image: np.ndarray, result: Result, step: int, events: list[Event]) -> np.ndarray:
    """A copy of the step's picture, no larger than a screen needs, with the `events` under way."""
    scale = min(LONGEST_SIDE / max(image.shape), 1.0)
    image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    weight = max(round(max(image.shape) / 400), 1)

    def line(points: np.ndarray, colour: tuple[int, int, int], thickness: int) -> None:
        cv2.polylines(
            image, [np.round(points * scale).astype(np.int32)], False, colour, thickness, cv2.LINE_AA
        )

    for track, flat in enumerate(result.landmarks[step]):
        seen = Landmarks(flat)
        own = [event for event in events if event.track == track and seen.presence]
        colour = POINTING if own else IDLE
        for bone in BONES:
            if seen.visibility[list(bone)].min() > 0.3:
                line(seen.body_pixels[list(bone)], colour, weight)
        for hand in seen.hand_pixels[seen.hand_presence > 0.5]:
            for finger in FINGERS:
                line(hand[finger, :2], colour, max(weight // 2, 1))
        for event in own:
            ray = ray_at(result.landmarks[:, track], ARMS.index(event.arm), step, event.steps)
            line(np.array(ray.origin) + np.outer([0, seen.size.sum()], ray.direction), RAY, weight)
    _score_bar(image, float(result.probability[step]), events, weight)
    return image


def _score_bar(image: np.ndarray, probability: float, events: list[Event], weight: int) -> None:
    height, width = 16 * weight, 110 * weight
    image[:height, :width] //= 4
    image[height - 2 * weight : height, : round(probability * width)] = POINTING if events else IDLE
    text = f"{probability:.2f}" + "".join(f"  {event.arm} arm" for event in events)
    cv2.putText(
        image,
        text,
        (3 * weight, 11 * weight),
        cv2.FONT_HERSHEY_SIMPLEX,
        0.38 * weight,
        (255, 255, 255),
        1,
        cv2.LINE_AA,
    )
