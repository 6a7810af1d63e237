"""Adding to events what their peak frames show."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from pointing_zoo.inference.result import Box, Event
from pointing_zoo.media.recording import Recording


def at_peaks(
    events: Sequence[Event], recording: Recording, change: Callable[[Event, np.ndarray], Event]
) -> list[Event]:
    """Each event as `change` returns it, given its peak frame. The recording is read once."""
    changed, places = list(events), defaultdict(list)
    for place, event in enumerate(events):
        places[event.peak_step].append(place)
    for step, image in recording.pictures(places):
        for place in places[step]:
            changed[place] = change(events[place], image)
    return changed


def within(box: np.ndarray, image: np.ndarray) -> Box:
    left, top, right, bottom = box.astype(float).clip(0, image.shape[1::-1] * 2).round(1).tolist()
    return left, top, right, bottom
