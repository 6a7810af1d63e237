"""One labelled recording, ready for the network."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from pointing_zoo.clock import RATE, steps_within
from pointing_zoo.data.evidence import shows_point
from pointing_zoo.errors import LabelError
from pointing_zoo.features.cache import FULL_SCALE, extracted
from pointing_zoo.features.landmarks import ARMS, Landmarks
from pointing_zoo.labels.folder import Labels
from pointing_zoo.parallel import map_ahead, usable_cores

NOT_POINTING, EITHER_ARM = 0, 3  # between them, 1 and 2 are the left arm and the right


@dataclass
class Clip:
    name: str
    person: str
    condition: str
    transcript: str
    points: list[dict[str, Any]]
    landmarks: np.ndarray  # [step, track, LANDMARK_SIZE]
    sound: np.ndarray  # int16 [step, STEP_SAMPLES]
    label: np.ndarray  # int8 [step]
    unsure: np.ndarray  # bool [step]: not annotated, in doubt or hidden; left out of loss and metrics
    unseen: np.ndarray  # bool [step]: a point that the landmarks do not show, left out of the loss
    video: Path | None = None  # packed clips have none
    utterances: list[dict[str, Any]] | None = None  # None where they are not known

    def steps(self) -> list[tuple[np.ndarray, np.ndarray]]:
        return list(zip(self.landmarks, self.sound / np.float32(FULL_SCALE), strict=True))


def make_clips(recordings: list[Labels]) -> Iterable[Clip]:
    """Videos that are not cached yet are extracted side by side."""
    made = map_ahead(make_clip, recordings, usable_cores())
    return tqdm(made, "Reading", len(recordings), leave=False, unit="video", disable=None)


def make_clip(labels: Labels) -> Clip:
    landmarks, sound = extracted(labels.video)
    label, unsure = np.zeros(len(sound), np.int8), np.full(len(sound), bool(labels.annotated))
    for spans, doubt in ((labels.annotated, False), (labels.unsure, True)):
        for steps in (steps_within(*span) for span in spans):
            unsure[steps.start : steps.stop] = doubt
    for point in labels.points:
        steps = steps_within(point["start"], point["end"])
        if steps.start > len(label):
            raise LabelError(
                f"{labels.video}: a point starts at {point['start']:g} s, but the video lasts"
                f" {len(label) / RATE:g} s. Times must be in seconds"
            )
        arm = ARMS.index(point["arm"]) + 1 if point["arm"] else EITHER_ARM
        label[min(steps.start, len(label) - 1) : steps.stop] = arm
        unsure[point.get("hidden", [])] = True
    found = (Landmarks(landmarks).presence > 0).any(1)
    if labels.wrists:
        side, wrists = (label - 1) % 2, np.array(labels.wrists)
        found &= np.any([shows_point(slot, side, wrists) for slot in landmarks.swapaxes(0, 1)], 0)
    unseen = (label != NOT_POINTING) & ~found
    about = (labels.name, labels.person, labels.condition, labels.transcript, labels.points)
    return Clip(*about, landmarks, sound, label, unsure, unseen, labels.video, labels.utterances)
