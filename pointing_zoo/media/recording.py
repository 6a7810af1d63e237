"""A recording as steps of 0.2 s: a picture and its sound."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pointing_zoo.clock import RATE, FrameClock
from pointing_zoo.errors import MediaError
from pointing_zoo.media.sound import TimedSound, sound_steps, then_silence

MAX_PIXELS = 120_000_000
MAX_SECONDS = 24 * 3600

Picture = Callable[[], np.ndarray]  # converts a frame; most are never shown, and never converted


class Frame(NamedTuple):
    start: float  # seconds on the recording's own clock
    end: float
    picture: Picture


class Step(NamedTuple):
    image: np.ndarray  # RGB uint8 [height, width, 3], upright: what is on screen at this step
    sound: np.ndarray  # float32 [STEP_SAMPLES], from this step to the next


class Recording(ABC):
    """Iterates over its steps in constant memory.

    `expected_steps` is the header's figure, known once iteration has begun. `damage` says why
    the steps are not the whole recording; it is final once iteration has ended.
    """

    selection = ""  # what, beside the file's content, decides its steps

    def __init__(self, path: str | Path, threads: int = 1) -> None:
        self.path, self.threads = Path(path), threads
        self.expected_steps: int | None = None
        self.damage: str | None = None

    @abstractmethod
    def _frames(self) -> Generator[Frame, None, None]: ...

    @abstractmethod
    def sound(self) -> Generator[TimedSound, None, None]: ...

    def __iter__(self) -> Generator[Step, None, None]:
        with closing(self.frames()) as frames, closing(self.sound()) as sound:
            first = next(frames)
            blocks = then_silence(sound_steps(sound, first.start))
            for picture, steps in _on_clock(first, frames):
                image = picture()
                yield from (Step(image, block) for block in islice(blocks, steps))

    def frames(self) -> Generator[Frame, None, None]:
        """Every frame, and at least one."""
        self.damage, origin = None, None
        with closing(self._frames()) as frames:
            for frame in frames:
                origin = frame.start if origin is None else origin
                self.check_limits(seconds=frame.end - origin)
                yield frame
        if origin is None:
            raise MediaError(f"{self.path}: no frame could be decoded")

    def pictures(self, steps: Collection[int]) -> Iterator[tuple[int, np.ndarray]]:
        """Some steps' numbers and images, in order."""
        wanted, done = sorted(set(steps), reverse=True), 0
        if not wanted:
            return
        with closing(self.frames()) as frames:
            for picture, count in _on_clock(next(frames), frames):
                done += count
                while wanted and wanted[-1] < done:
                    yield wanted.pop(), picture()
                if not wanted:
                    return

    def own_sound(self) -> Generator[np.ndarray, None, None]:
        """Each step's sound without its picture, for as long as there is any."""
        with closing(self.frames()) as frames:
            origin = next(frames).start
        with closing(self.sound()) as sound:
            yield from islice(sound_steps(sound, origin), MAX_SECONDS * RATE)

    def check_limits(self, pixels: int = 0, seconds: float = 0.0) -> None:
        if pixels > MAX_PIXELS:
            raise MediaError(f"{self.path}: the picture is over {MAX_PIXELS // 10**6} megapixels")
        if seconds > MAX_SECONDS:
            raise MediaError(f"{self.path}: the recording is over {MAX_SECONDS // 3600} hours long")


def _on_clock(first: Frame, rest: Iterator[Frame]) -> Iterator[tuple[Picture, int]]:
    clock = FrameClock(first.start, first.picture)
    for frame in chain([first], rest):
        yield from clock.push(frame.start, frame.picture)
    yield from clock.until(frame.end)
