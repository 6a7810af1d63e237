"""Drawing a step's skeleton, ray and score on its picture."""

import cv2
import numpy as np

from pointing_zoo.features.landmarks import ARMS, ELBOW, HIP, KNEE, SHOULDER, WRIST
from pointing_zoo.inference.ray import ray_at
from pointing_zoo.inference.result import Event, Result

LONGEST_SIDE = 1280
IDLE, POINTING, RAY, BOX = (80, 200, 255), (60, 230, 90), (255, 70, 50), (255, 230, 40)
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

    for track, seen in result.tracks.at(step).items():
        own = [event for event in events if event.track == track]
        colour = POINTING if own else IDLE
        for bone in BONES:
            if seen.visibility[list(bone)].min() > 0.3:
                line(seen.body_pixels[list(bone)], colour, weight)
        for hand in seen.hand_pixels[seen.hand_presence > 0.5]:
            for finger in FINGERS:
                line(hand[finger, :2], colour, max(weight // 2, 1))
        for event in own:
            ray = ray_at(result.tracks[track], ARMS.index(event.arm), step, event.steps)
            line(np.array(ray.origin) + np.outer([0, seen.size.sum()], ray.direction), RAY, weight)
            if event.box:
                left, top, right, bottom = event.box
                line(
                    np.array([[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]),
                    BOX,
                    weight,
                )
            if event.label:
                _write(
                    image,
                    event.label,
                    np.multiply(event.box[:2] if event.box else ray.origin, scale),
                    weight,
                    BOX,
                )
        if len(result.tracks) > 1:
            _write(image, f"person {track}", seen.body_pixels[SHOULDER] * scale, weight, colour)
    _score_bar(image, float(result.probability[step]), events, weight)
    return image


def _score_bar(image: np.ndarray, probability: float, events: list[Event], weight: int) -> None:
    height, width = 16 * weight, 110 * weight
    image[:height, :width] //= 4
    image[height - 2 * weight : height, : round(probability * width)] = POINTING if events else IDLE
    text = f"{probability:.2f}" + "".join(f"  {event.arm} arm" for event in events)
    _write(image, text, np.array([3, 14]) * weight, weight, (255, 255, 255))


def _write(
    image: np.ndarray, text: str, corner: np.ndarray, weight: int, colour: tuple[int, int, int]
) -> None:
    """Just above `corner`, and within the picture."""
    font = cv2.FONT_HERSHEY_SIMPLEX, 0.38 * weight
    (width, height), _ = cv2.getTextSize(text, *font, 1)
    x, y = np.clip(corner - [0, 3 * weight], [0, height], [image.shape[1] - width, len(image)]).astype(int)
    cv2.putText(image, text, (int(x), int(y)), *font, colour, 1, cv2.LINE_AA)
