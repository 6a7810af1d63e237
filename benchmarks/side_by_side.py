"""Put a clip with a point beside one without, and compare the events with those of the first alone."""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterable
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np

from pointing_zoo import Detector
from pointing_zoo.clock import RATE
from pointing_zoo.inference.result import Event
from pointing_zoo.labels.folder import read_folder
from pointing_zoo.media.video import Video
from pointing_zoo.media.writer import write_video

HEIGHT, LEAD = 480, 5  # pixels; steps for which the bystander may be there first
# The heights of the pointer's clip and of the bystander's, and who comes first.
CASES = {
    "same size": (1.0, 1.0, 0),
    "bystander larger": (0.7, 1.3, 0),
    "pointer larger": (1.3, 0.7, 0),
    "bystander first": (1.0, 1.0, LEAD),
}


def pictures(video: Path, height: float) -> list[np.ndarray]:
    images = [step.image for step in Video(video)]
    size = 2 * round(images[0].shape[1] * height / len(images[0]) / 2), round(height)
    return [cv2.resize(image, size, interpolation=cv2.INTER_AREA) for image in images]


def beside(pair: tuple[np.ndarray, ...]) -> np.ndarray:
    height = max(map(len, pair))
    return np.hstack([np.pad(image, ((0, height - len(image)), (0, 0), (0, 0))) for image in pair])


def events_in(detector: Detector, images: Iterable[np.ndarray], path: Path) -> list[Event]:
    write_video(path, ((step / RATE, image) for step, image in enumerate(images)), None, crf=16)
    return detector.predict(path).events


def is_among(event: Event, found: list[Event], lead: int) -> bool:
    """With the same arm, and edges within two steps."""
    start, end = event.start + lead / RATE, event.end + lead / RATE
    return any(
        each.arm == event.arm and max(abs(each.start - start), abs(each.end - end)) < 0.41 for each in found
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of videos, with labels.csv")
    parser.add_argument("--pairs", type=int, default=12)
    parser.add_argument("--seed", type=int, default=0)
    args, detector = parser.parse_args(), Detector.from_pretrained()
    labels, rng = read_folder(args.folder), np.random.default_rng(args.seed)
    pointing, idle = ([each.video for each in labels if bool(each.points) == kind] for kind in (True, False))
    kept, agreed = Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pair.mp4")
        for number in range(args.pairs):
            pointer, bystander = (videos.pop(rng.integers(len(videos))) for videos in (pointing, idle))
            for case, (own, other, lead) in CASES.items():
                first, second = pictures(pointer, HEIGHT * own), pictures(bystander, HEIGHT * other)
                pairs = zip([0 * first[0]] * lead + first, cycle(second + second[::-1]))
                joined = (beside(pair[:: 1 if number % 2 else -1]) for pair in pairs)
                alone, found = (events_in(detector, each, path) for each in (first, joined))
                all_kept = all(is_among(event, found, lead) for event in alone)
                kept[case] += all_kept
                if all_kept and len(found) == len(alone):
                    agreed[case] += 1
                else:
                    spans = (
                        [(each.start, each.end, each.arm) for each in events] for events in (alone, found)
                    )
                    print(
                        f"{pointer.name} beside {bystander.name}, {case}: {' became '.join(map(str, spans))}"
                    )
    for case in CASES:
        print(f"{case}: {kept[case]} of {args.pairs} keep their events, {agreed[case]} with no other")


if __name__ == "__main__":
    main()
