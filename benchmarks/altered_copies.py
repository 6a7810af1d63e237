"""Score a checkpoint on altered copies of a labelled folder. The copies stay in the cache."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from pointing_zoo import Detector
from pointing_zoo.clock import RATE
from pointing_zoo.data.clips import Clip, make_clips
from pointing_zoo.features.cache import FULL_SCALE, fingerprint
from pointing_zoo.labels.folder import Labels, read_folder
from pointing_zoo.media.sound import file_sound, sound_steps
from pointing_zoo.media.video import Video
from pointing_zoo.media.writer import write_video
from pointing_zoo.models.zoo import DEFAULT
from pointing_zoo.storage import cache_folder
from pointing_zoo.training.evaluation import evaluate


def shaken(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A fresh jolt for each step: 1.5 degrees, and 1.5% of the picture."""
    size = image.shape[1::-1]
    matrix = cv2.getRotationMatrix2D(np.divide(size, 2), rng.normal(0, 1.5), 1)
    matrix[:, 2] += rng.normal(0, 0.015, 2) * size
    return cv2.warpAffine(image, matrix, size, borderMode=cv2.BORDER_REFLECT)


def darkened(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    return (0.35 * image + 2 * rng.standard_normal(image.shape, np.float32)).clip(0, 255).astype(np.uint8)


# How each picture changes, and the H.264 quality that it is saved with.
ALTERATIONS = {
    "mirrored": (lambda image, _: cv2.flip(image, 1), 18),
    "shrunk to half": (
        lambda image, _: cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
        18,
    ),
    "darkened to 35%": (darkened, 18),
    "shaken": (shaken, 18),
    "compressed to CRF 38": (lambda image, _: image, 38),
}


def altered(labels: Labels, name: str) -> Labels:
    change, crf = ALTERATIONS[name]
    path = cache_folder() / "altered" / name / f"{fingerprint(labels.video)}.mp4"
    if not path.exists():
        rng, steps = np.random.default_rng(0), list(Video(labels.video))
        frames = ((number / RATE, change(step.image, rng)) for number, step in enumerate(steps))
        write_video(path, frames, (step.sound for step in steps), crf)
    return replace(labels, video=path)


def with_speech(clips: list[Clip], folder: Path) -> Iterator[Clip]:
    """Each clip with one of the recordings laid over all of it, again and again."""
    recordings = []
    for path in sorted(path for path in folder.iterdir() if path.suffix != ".csv"):
        sound = np.array(list(islice(sound_steps(file_sound(path), 0.0), 60 * RATE)))
        recordings.append(sound[abs(sound).max(1) > 0] * FULL_SCALE)
    for number, clip in enumerate(clips):
        mixed = clip.sound + np.resize(recordings[number % len(recordings)], clip.sound.shape)
        yield replace(clip, sound=mixed.clip(-FULL_SCALE, FULL_SCALE).astype(np.int16))


def copies(folder: Path, speech: Path) -> Iterator[tuple[str, list[Clip]]]:
    labels = read_folder(folder)
    clips = list(make_clips(labels))
    yield "unchanged", clips
    yield "muted", [replace(clip, sound=np.zeros_like(clip.sound)) for clip in clips]
    yield "speech laid over", list(with_speech(clips, speech))
    for name in ALTERATIONS:
        yield name, list(make_clips([altered(each, name) for each in labels]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of videos, with labels.csv")
    parser.add_argument("speech", type=Path, help="a folder of sound files")
    parser.add_argument("--model", default=DEFAULT)
    args = parser.parse_args()
    network = Detector.from_pretrained(args.model).network
    print("| Copy | Frame F1 | Points found | False events a minute |\n|---|---|---|---|")
    for name, clips in copies(args.folder, args.speech):
        figures = evaluate(network, clips, tolerance=1)
        found = f"{figures['points_found']} of {figures['points']}"
        print(
            f"| {name} | {figures['f1']:.3f} | {found} | {figures['false_events_a_minute']:.1f} |", flush=True
        )


if __name__ == "__main__":
    main()
