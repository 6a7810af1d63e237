"""Finding pointing live, in frames and sound that are pushed as they come."""

import math
from collections import deque
from collections.abc import Iterator
from enum import StrEnum
from threading import Lock
from time import monotonic
from typing import Literal, NamedTuple, Self

import av
import numpy as np

from pointing_zoo.clock import RATE, STEP_SAMPLES, Backlog, FrameClock
from pointing_zoo.errors import PointingZooError
from pointing_zoo.features.extraction import Extractor, warm_up
from pointing_zoo.features.landmarks import LANDMARK_SIZE, MEMORY_STEPS
from pointing_zoo.inference.live_events import Candidate, LiveEvent
from pointing_zoo.inference.tracks import Track, TrackNumbers
from pointing_zoo.inference.window import Window
from pointing_zoo.media.arrays import as_picture, as_sound
from pointing_zoo.media.live import Arrival
from pointing_zoo.media.recording import Picture, Step
from pointing_zoo.media.sound import Sound
from pointing_zoo.models.config import ModelConfig
from pointing_zoo.models.network import PointingNetwork
from pointing_zoo.parallel import Team

JUMP = 1.0  # seconds between frames, either way, beyond which the stream starts afresh
UNUSED_SOUND = 60.0  # seconds that are kept while no frames come
SILENCE = np.zeros(STEP_SAMPLES, np.float32)


class Status(StrEnum):
    NO_FRAMES = "no frames"
    NOBODY_IN_VIEW = "nobody in view"
    NOBODY_POINTING = "nobody pointing"
    POINTING = "pointing"


class _Seen(NamedTuple):
    """A step whose score still waits for those after it."""

    number: int
    image: np.ndarray
    bodies: np.ndarray
    slots: dict[int, int]  # of each track in view


class Stream:
    """Made by `Detector.stream`. Frames and sound may each be pushed from a thread of their own."""

    def __init__(self, network: PointingNetwork, config: ModelConfig, threads: int, drop: bool) -> None:
        if config.look_ahead is None or config.scene:
            raise PointingZooError("this checkpoint needs the whole recording; use mel-transformer live")
        self.dropped = 0  # steps that repeated the landmarks before them, to keep up
        self._network, self._config, self._drop = network, config, drop
        self._team, self._backlog = Team(threads), Backlog()
        self._sound, self._sound_lock, self._lock = Sound(), Lock(), Lock()
        self._clock: FrameClock[Picture] | None
        self._numbers, self._closed, self._arrived, self._now = TrackNumbers(), False, -math.inf, 0.0
        warm_up(threads)
        trial = Window(network)
        trial.add(np.ones((1, LANDMARK_SIZE), np.float32))
        trial.score([SILENCE])
        self._reset()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def people(self) -> int:
        """How many were in view at the last step."""
        return len(last.slots) if (last := self._last) else 0

    @property
    def status(self) -> Status:
        if self._closed or monotonic() - self._arrived > JUMP:
            return Status.NO_FRAMES
        if any(each.announced for each in list(self._candidates.values())):
            return Status.POINTING
        return Status.NOBODY_POINTING if self.people else Status.NOBODY_IN_VIEW

    def push_frame(self, image: np.ndarray, time: float, *, order: Literal["rgb", "bgr"]) -> list[LiveEvent]:
        """Take an upright uint8 `[height, width, 3]` picture, and return the events that it settles."""
        copy = as_picture(image, order)
        return self.push((time, lambda: copy))

    def push_sound(
        self, samples: np.ndarray, time: float, *, sample_rate: int, format: Literal["int16", "float"]
    ) -> None:
        """Take `[sample]` or `[sample, channel]`. `time` is the first sample's, on the frames' clock."""
        if frame := as_sound(samples, sample_rate, format):
            self.push((time, frame))

    def push(self, arrival: Arrival) -> list[LiveEvent]:
        """Take what a source of `pointing_zoo.media.live` gives."""
        if arrival is None:
            return []
        time, item = self._checked(arrival[0]), arrival[1]
        if not isinstance(item, av.AudioFrame):
            return self._push_picture(item, time)
        with self._sound_lock:
            self._sound.add(time, item)
            self._sound.forget(time - UNUSED_SOUND)
        return []

    def poll(self) -> list[LiveEvent]:
        """Call now and then: if frames have stopped, it ends the events under way."""
        with self._lock:
            return self._finish() if self.status is Status.NO_FRAMES else []

    def close(self) -> list[LiveEvent]:
        """End the events under way."""
        with self._lock:
            self._closed = True
            self._team.close()
            return self._finish()

    def _checked(self, time: float) -> float:
        if self._closed:
            raise PointingZooError("the stream is closed")
        if not abs(time) < 1e11:
            raise PointingZooError(f"the time is {time}; it must be in seconds")
        return float(time)

    def _push_picture(self, picture: Picture, time: float) -> list[LiveEvent]:
        with self._lock, self._backlog.working_on(time):
            events = self._finish() if abs(time - self._now) > JUMP + 1e-6 else []
            self._clock = self._clock or FrameClock(time, picture)
            if not self._last or time > self._now:
                # A camera keeps its pace, so the frame before tells how long this one lasts.
                lasts, self._now = min(time - self._now, 0.5 / RATE) if self._last else 0.0, time
                for shown, count in self._clock.push(time, picture, lasts):
                    events += [event for _ in range(count) for event in self._step(shown)]
            self._arrived = monotonic()
            return events

    def _reset(self) -> None:
        self._clock = None
        self._extractor, self._numbers = Extractor(self._team), TrackNumbers(self._numbers.next)
        self._window = Window(self._network)
        self._waiting, self._candidates = deque[_Seen](), dict[int, Candidate]()
        self._last: _Seen | None = None
        self._held = 0

    def _step(self, picture: Picture) -> Iterator[LiveEvent]:
        last = self._last
        if last and self._drop and self._backlog.seconds > 1 / RATE and self._held < MEMORY_STEPS:
            image, bodies = last.image, last.bodies
            self.dropped, self._held = self.dropped + 1, self._held + 1
        else:
            image, self._held = picture(), 0
            bodies = self._extractor(Step(image, SILENCE))
        self._last = _Seen(last.number + 1 if last else 0, image, bodies, self._numbers(bodies))
        self._waiting.append(self._last)
        self._window.add(bodies)
        return self._settle(self._network.head.ahead)

    def _settle(self, keep: int) -> Iterator[LiveEvent]:
        """Score the waiting steps, but for the last `keep`."""
        if len(self._waiting) <= keep:
            return
        assert self._clock
        origin = self._clock.origin
        with self._sound_lock:  # a step's sound comes after its picture, so it is fetched again
            sounds = [self._sound.block(origin + seen.number / RATE) for seen in self._waiting]
            self._sound.forget(origin + self._waiting[0].number / RATE)
        scores = np.pad(self._window.score(sounds), ((0, 0), (0, 0), (0, 1)))
        for column in range(len(self._waiting) - keep):
            yield from self._judge(self._waiting.popleft(), scores[..., column : column + 2], origin)

    def _judge(self, seen: _Seen, scores: np.ndarray, origin: float) -> Iterator[LiveEvent]:
        """`scores` are `[slot, arm, 2]`: this step's, and a first guess at the next one's."""
        for number, slot in seen.slots.items():
            if number not in self._candidates and scores[slot, :, 0].max() >= self._config.threshold:
                self._candidates[number] = Candidate(Track(number, slot, seen.number), self._config, origin)
        for number, candidate in list(self._candidates.items()):
            slot, present = seen.slots.get(number, 0), number in seen.slots
            arms = scores[slot] * present
            candidate.add(arms[:, 0], seen.bodies[slot] * present, seen.image)
            yield from candidate.start(arms[:, 1].max(), self._now)
            if candidate.over:
                yield from self._candidates.pop(number).end(self._now)

    def _finish(self) -> list[LiveEvent]:
        events = list(self._settle(0))
        events += [event for candidate in self._candidates.values() for event in candidate.end(self._now)]
        self._reset()
        return events
