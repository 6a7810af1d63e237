"""The stream's time for a step with one person and with four, and its memory over an hour."""

import argparse
import time
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from pointing_zoo import Detector
from pointing_zoo.clock import RATE, SAMPLE_RATE
from pointing_zoo.media.video import Video


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6  # Linux


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path, help="of one person; it is played to and fro")
    parser.add_argument("--minutes", type=float, default=60)
    args, detector = parser.parse_args(), Detector.from_pretrained()
    steps = list(Video(args.video))
    steps += steps[::-1]
    four = [
        np.block([[[steps[n - 7 * k].image] for k in row] for row in ((0, 1), (2, 3))])
        for n in range(len(steps))
    ]
    for people, images, minutes in ((4, four, 2), (1, [step.image for step in steps], args.minutes)):
        count, memory, followed = round(minutes * 60 * RATE), {}, 0
        seconds = np.zeros(count)
        with detector.stream() as stream:
            for number, (image, step) in enumerate(islice(cycle(zip(images, steps, strict=True)), count)):
                started = time.perf_counter()
                stream.push_frame(image, number / RATE, order="rgb")
                stream.push_sound(step.sound, number / RATE, sample_rate=SAMPLE_RATE, format="float")
                seconds[number], followed = time.perf_counter() - started, followed + stream.people
                if number + 1 in (count // 10, count):
                    memory[(number + 1) / RATE / 60] = resident_megabytes()
        median, high, most = np.percentile(1000 * seconds, [50, 99, 100])
        print(
            f"{people} in view, {followed / count:.2f} followed: {median:.0f} ms a step,"
            f" {high:.0f} ms at the 99th percentile, {most:.0f} ms at most, {stream.dropped} dropped;",
            ", ".join(f"{size:.0f} MB after {minute:g} min" for minute, size in memory.items()),
        )


if __name__ == "__main__":
    main()
