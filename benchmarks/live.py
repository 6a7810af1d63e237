"""The stream's time for a step with one person and with four, and its memory over an hour."""

import argparse
import re
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from pointing_zoo import Detector
from pointing_zoo.clock import RATE, SAMPLE_RATE
from pointing_zoo.inference.stream import Stream
from pointing_zoo.media.recording import Step
from pointing_zoo.media.video import Video

APART = 7  # steps between the four copies of the person


def pushes(stream: Stream, steps: list[Step], people: int, pause: bool) -> Iterator[float]:
    """Play `steps` to and fro without end, and yield the seconds that each took."""
    steps, number = steps + steps[::-1], 0
    while True:
        images = [steps[(number - APART * copy) % len(steps)].image for copy in range(people)]
        image = np.vstack([np.hstack(images[:2]), np.hstack(images[2:])]) if people == 4 else images[0]
        sound, started = steps[number % len(steps)].sound, time.perf_counter()
        stream.push_frame(image, number / RATE, order="rgb")
        stream.push_sound(sound, number / RATE, sample_rate=SAMPLE_RATE, format="float")
        yield (took := time.perf_counter() - started)
        time.sleep(max(1 / RATE - took, 0) * pause)
        number += 1


def latency(detector: Detector, steps: list[Step]) -> None:
    """At a camera's pace, because cores that have slept are slower than busy ones."""
    for people in (1, 4):
        with detector.stream() as stream:
            timed = islice(pushes(stream, steps, people, pause=True), 3 * 60 * RATE)
            seconds, followed = np.array([(took, stream.people) for took in timed]).T
        median, high, most = np.percentile(1000 * seconds, [50, 99, 100])
        print(
            f"{people} in view, {followed.mean():.2f} followed: {median:.0f} ms a step,"
            f" {high:.0f} ms at the 99th percentile, {most:.0f} ms at most, {stream.dropped} dropped"
        )


def memory(detector: Detector, steps: list[Step]) -> None:
    """An hour of frames, as fast as they are taken. It runs on Linux."""
    with detector.stream(drop=False) as stream:
        for number, _ in enumerate(islice(pushes(stream, steps, 1, pause=False), 3600 * RATE), 1):
            if number in (360 * RATE, 3600 * RATE):
                # The libraries' own pages are left out: the system takes them back, which would hide a leak.
                sizes = re.findall(r"(?:RssAnon|VmSwap):\s*(\d+)", Path("/proc/self/status").read_text())
                print(f"{sum(map(int, sizes)) * 1024 / 1e6:.0f} MB after {number / RATE / 60:g} minutes")


def main() -> None:
    parts = {part.__name__: part for part in (latency, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path, help="of one person")
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    args = parser.parse_args()
    for name in args.parts:
        parts[name](Detector.from_pretrained(), list(Video(args.video)))


if __name__ == "__main__":
    main()
