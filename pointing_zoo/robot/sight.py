"""Which object in the picture an event points at, for someone with only a video."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pointing_zoo.features.landmarks import NOSE, Landmarks, pixels_per_metre
from pointing_zoo.inference.peaks import at_peaks, within
from pointing_zoo.inference.ray import Ray
from pointing_zoo.inference.result import Event, Result
from pointing_zoo.labels.sheet import OUT_OF_VIEW
from pointing_zoo.media.opening import open_recording
from pointing_zoo.robot.detection import DEFAULT_DETECTOR, OpenDetector
from pointing_zoo.robot.instructions import parse
from pointing_zoo.robot.vocabulary import kinds

NOT_THINGS = ["person", "hand", "arm", "face", "shirt", "trousers", "ceiling light", "window", "wall"]
SPREAD, OUTLIERS = np.radians(16), 0.02  # of the ray's error: a bell, and a floor for a mis-tracked arm
BACK = 0.3  # metres behind the fingertip from which angles are taken, since a target may touch it
FURNITURE = 0.2  # things stand on furniture, so a ray that meets both means the thing
UNNAMED = 0.1  # for a thing of another kind than was named: words and labels both err
NOTHING = 0.04  # the weight of "out of view", against a candidate's score times its fit to the ray


class Candidate(NamedTuple):
    weight: float
    label: str
    box: np.ndarray


class ObjectFinder:
    def __init__(self, detector: str = DEFAULT_DETECTOR) -> None:
        self._detect = OpenDetector(detector)

    def __call__(self, result: Result) -> Result:
        """The result with each event's `box` and `label`. An event's transcript narrows the choice."""

        def find(event: Event, image: np.ndarray) -> Event:
            return self.find(event, image, result.tracks.body(event.track, event.peak_step))

        return replace(result, events=at_peaks(result.events, open_recording(result.file), find))

    def find(self, event: Event, image: np.ndarray, body: Landmarks[np.ndarray]) -> Event:
        best = self.best(image, event.ray, body, event.transcript or "")
        if best.weight < NOTHING:
            return replace(event, box=None, label=OUT_OF_VIEW)
        return replace(event, box=within(best.box, image), label=best.label)

    def best(self, image: np.ndarray, ray: Ray, body: Landmarks[np.ndarray], words: str = "") -> Candidate:
        named = parse(words).category
        named = named if named and named.isascii() else None  # the detector reads only English
        things = list(dict.fromkeys([*kinds()["objects"], *kinds()["furniture"], *filter(None, [named])]))
        boxes, scores = self._detect(image, [*things, *NOT_THINGS])
        scores, bodily = scores[:, : len(things)], scores[:, len(things) :].max(1, keepdims=True)
        priors = np.array([FURNITURE if name in kinds()["furniture"] else 1.0 for name in things])
        if named:
            priors = np.where(np.array(things) == named, 1.0, UNNAMED * priors)
        weights = scores * (scores > bodily) * priors * ray_fit(boxes, ray, body)[:, None]
        patch, thing = np.unravel_index(weights.argmax(), weights.shape)
        return Candidate(float(weights[patch, thing]), things[thing], boxes[patch])


def ray_fit(boxes: np.ndarray, ray: Ray, body: Landmarks[np.ndarray]) -> np.ndarray:
    """From 0 to 1: how well the point meets each box's centre.

    People aim partly along the arm, and partly by sighting over the fingertip.
    """
    sight, scale = complex(*(ray.origin - body.body_pixels[NOSE])), float(pixels_per_metre(body))
    direction = np.exp(1j * np.angle(complex(*ray.direction) + sight / max(abs(sight), BACK * scale)))
    centres = (boxes[:, :2] + boxes[:, 2:]) @ [0.5, 0.5j]
    offsets = (centres - complex(*ray.origin)) / direction + BACK * scale
    bell = np.exp(-0.5 * (np.angle(offsets) / SPREAD) ** 2)
    return np.where(offsets.real > BACK * scale / 2, OUTLIERS + (1 - OUTLIERS) * bell, 0.0)
