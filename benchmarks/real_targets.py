"""Count how often the right object is found in real frames, by `--objects` and by the grounded checkpoint.

With --card, the grounded checkpoint's counts go into its card.
"""

import argparse
import statistics
import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import cv2

from pointing_zoo import Detector, PointingFrameModel
from pointing_zoo.clock import RATE
from pointing_zoo.features.transcript import Transcript
from pointing_zoo.inference.drawing import annotated
from pointing_zoo.inference.grounding import Grounder
from pointing_zoo.inference.ray import ray_at
from pointing_zoo.inference.result import Event
from pointing_zoo.media.video import Video
from pointing_zoo.models.checkpoint import locate
from pointing_zoo.robot.sight import ObjectFinder

# Model-labelled before either was run: each step's arm, and a pixel on the target or None for out of view.
TARGETS = {
    "real/table/three_objects.mp4": {8: (1, (193, 385)), 22: (1, (352, 418)), 38: (1, (508, 438))},
    "real/table/floor_sweep.mp4": {
        14: (1, (174, 408)),
        20: (1, (345, 442)),
        24: (1, (452, 402)),
        30: (1, (505, 335)),
    },
    "real/paper/other_action_except_pointing.mp4": {34: (1, (491, 375))},
    "real/paper/no_reference_object.mp4": {9: (1, None)},
    **{
        f"stills/image{n}.jpeg": {0: (side, None)}
        for n, side in zip(range(3, 9), (0, 0, 0, 0, 1, 1), strict=True)
    },
}
LARGEST = 0.08  # of the picture: a box about the whole table holds the pixel too


def is_right(event: Event, pixel: tuple[int, int] | None, area: int) -> bool:
    if event.box is None or pixel is None:
        return event.box is None and pixel is None
    left, top, right, bottom = event.box
    return (
        left <= pixel[0] <= right
        and top <= pixel[1] <= bottom
        and (right - left) * (bottom - top) < LARGEST * area
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="that holds real/ and stills/")
    parser.add_argument("--model", default="grounded-mel-transformer")
    parser.add_argument("--pictures", type=Path, help="a folder for the frames with their boxes")
    parser.add_argument("--card", action="store_true")
    args, finder, detector = parser.parse_args(), ObjectFinder(), Detector.from_pretrained()
    grounded, counts, seconds = PointingFrameModel.from_pretrained(args.model), defaultdict(Counter), []
    for name, targets in TARGETS.items():
        result = detector.predict(args.folder / name, transcribe=True)
        words = " ".join(event.transcript for event in result.events).strip()
        for step, image in Video(result.file).pictures(targets):
            (side, pixel), track, now = targets[step], min(result.tracks.at(step)), step / RATE
            ray = ray_at(result.tracks[track], side, step, range(step - 1, step + 2))
            event = Event(now, now + 1 / RATE, now, 1.0, track, ("left", "right")[side], ray, words)
            started = time.perf_counter()
            found = {"objects": finder.find(event, image, result.tracks.body(track, step))}
            seconds.append(time.perf_counter() - started)
            grounder = Grounder(grounded.network, Transcript.untimed(words))
            [found["grounded"]] = grounder.with_boxes([event], result.tracks, Video(result.file))
            for method, each in found.items():
                right = is_right(each, pixel, image.size // 3)
                counts[method].update(
                    {"visible": 1, "right": right} if pixel else {"outside": 1, "outside_right": right}
                )
                print(
                    f"{method:9}{name} at {now:g} s: {each.label or 'a box'}, {'right' if right else 'WRONG'}"
                )
                if args.pictures:
                    picture = annotated(image, replace(result, events=[each]), step, [each])
                    cv2.imwrite(
                        str(args.pictures / f"{method}-{Path(name).stem}-{step}.png"), picture[..., ::-1]
                    )
    for method, each in counts.items():
        print(
            f"{method}: {each['right']} of {each['visible']} in view,"
            f" {each['outside_right']} of {each['outside']} out of view"
        )
    print(
        f"--objects takes {statistics.median(seconds):.1f} s an event, and {seconds[0]:.1f} s for the first"
    )
    if args.card:
        grounded.remember(real_boxes={name: int(count) for name, count in counts["grounded"].items()})
        grounded.save_pretrained(locate(args.model))


if __name__ == "__main__":
    main()
