"""Feeding a stream: from live inputs, which are reconnected when lost, or from a recording."""

import heapq
import logging
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import chain
from operator import itemgetter
from queue import Empty, Full, Queue
from threading import Event, Thread

import av

from pointing_zoo.clock import RATE
from pointing_zoo.errors import MediaError
from pointing_zoo.media.inputs import Input, read_input
from pointing_zoo.media.recording import Picture, Recording

# A picture or sound with its time; or None, when nothing has come for a while.
Arrival = tuple[float, Picture | av.AudioFrame] | None

RETRY = 1.0  # seconds


def replay(recording: Recording) -> Generator[Arrival, None, None]:
    """In the order in which devices would give it, with times from the first frame."""
    with closing(recording.frames()) as frames, closing(recording.sound()) as sound:
        first = next(frames)
        heard = ((start + block.samples / block.sample_rate, start, block) for start, block in sound)
        shown = ((frame.start, frame.start, frame.picture) for frame in chain([first], frames))
        both: list[Iterator[tuple[float, float, Picture | av.AudioFrame]]] = [heard, shown]
        for _, start, item in heapq.merge(*both, key=itemgetter(0)):
            yield start - first.start, item


def receive(inputs: list[Input]) -> Generator[Arrival, None, None]:
    """Without end, with times from the first arrival. An input that has worked once is reconnected."""
    arrivals, stopped, origin = Queue[Arrival | Exception](30), Event(), None
    readers = [
        Thread(target=_keep_reading, args=(each, each is inputs[0], arrivals, stopped), daemon=True)
        for each in inputs
    ]
    for reader in readers:
        reader.start()
    try:
        while True:
            try:
                arrival = arrivals.get(timeout=1 / RATE)
            except Empty:
                arrival = None
            if isinstance(arrival, Exception):
                raise arrival
            if arrival and origin is None:
                origin = arrival[0]
            yield arrival and (arrival[0] - (origin or 0), arrival[1])
    finally:
        stopped.set()
        for reader in readers:
            reader.join(RETRY)


def _keep_reading(
    source: Input, pictures: bool, arrivals: Queue[Arrival | Exception], stopped: Event
) -> None:
    def put(item: Arrival | Exception) -> None:
        while not stopped.is_set():
            with suppress(Full):
                return arrivals.put(item, timeout=1 / RATE)
        return None

    worked = lost = False
    while not stopped.is_set():
        try:
            for arrival in read_input(source, pictures, stopped):
                worked, lost = True, False
                put(arrival)
            cause = "it ended"
        except (av.FFmpegError, OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
        if not worked:
            return put(MediaError(f"{source}: cannot be opened ({cause})"))
        if not lost and not stopped.is_set():
            logging.getLogger(__name__).warning("%s is lost (%s); reconnecting", source, cause)
        lost = True
        stopped.wait(RETRY)
    return None
