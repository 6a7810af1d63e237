"""The video again, with what was found drawn on it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

import numpy as np

from pointing_zoo.clock import RATE
from pointing_zoo.inference.drawing import annotated
from pointing_zoo.inference.result import Result
from pointing_zoo.media.opening import open_recording
from pointing_zoo.media.sound import then_silence
from pointing_zoo.media.writer import write_video


def save_overlay(result: Result, path: str | Path) -> None:
    """Write an MP4 with every frame and the sound. Each frame shows the nearest step's findings."""
    recording, under_way = open_recording(result.file), defaultdict(list)
    for event in result.events:
        for step in event.steps:
            under_way[step].append(event)
    with closing(recording.frames()) as frames, closing(recording.own_sound()) as sound:
        first = next(frames)

        def pictures() -> Iterator[tuple[float, np.ndarray]]:
            for start, _, picture in chain([first], frames):
                step = min(max(round((start - first.start) * RATE), 0), len(result.probability) - 1)
                yield start - first.start, annotated(picture(), result, step, under_way[step])

        write_video(Path(path), pictures(), then_silence(sound))
