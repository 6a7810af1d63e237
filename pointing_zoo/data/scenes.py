"""What the scene stream is shown of a labelled clip. The frozen encoders' outputs are cached."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import is_zipfile

import numpy as np
from tqdm import tqdm

from pointing_zoo.clock import RATE, steps_within
from pointing_zoo.data.clips import Clip
from pointing_zoo.errors import LabelError
from pointing_zoo.features.cache import FULL_SCALE, fingerprint
from pointing_zoo.features.landmarks import ARMS, Landmarks, lift, pixels_per_metre
from pointing_zoo.features.transcript import Transcript, Word
from pointing_zoo.features.transcription import transcribe
from pointing_zoo.features.views import View, encode_picture, encode_words
from pointing_zoo.media.opening import open_recording
from pointing_zoo.models.config import SceneConfig
from pointing_zoo.models.scene import EITHER
from pointing_zoo.storage import cache_folder, replacing


class Shot(NamedTuple):
    """A view whose encoded picture and words are still on disk."""

    picture: Path
    words: Path
    landmarks: np.ndarray
    side: int = EITHER

    def load(self) -> View:
        with np.load(self.picture) as maps, np.load(self.words) as words:
            return View(list(maps.values()), words["words"], self.landmarks, self.side)


class Target(NamedTuple):
    """A point whose target is known. Boxes are in units of the picture's longer side."""

    shot: Shot
    box: np.ndarray | None  # None for out of view
    candidates: np.ndarray  # [n, 4]: every object in view, where the labels have them
    kinds: list[str]  # the target's category and then each candidate's; empty where not known


class Scenes(NamedTuple):
    shots: list[Shot]  # for the temporal head
    viewed: np.ndarray  # [step, slot]: the shot that stands there, from 1; 0 for none
    targets: list[Target]


def with_scenes(clips: Sequence[Clip], config: SceneConfig) -> list[Scenes]:
    return [scenes(clip, config) for clip in tqdm(clips, "Encoding", leave=False, unit="clip", disable=None)]


def scenes(clip: Clip, config: SceneConfig) -> Scenes:
    if clip.video is None:
        raise LabelError("a grounded checkpoint needs the videos, and packed data sets have none")
    present, said = Landmarks(clip.landmarks).presence > 0, _transcript(clip, config)
    timed = range(0, len(present), config.every) if not clip.unsure.all() else ()
    points = [(point, _step_of(point, clip)) for point in clip.points if "box" in point]
    pictures = _pictures(clip.video, {*timed, *(step for _, step in points)}, config)
    shots, viewed = [], np.zeros(present.shape, np.int64)
    for step in timed:
        for slot in np.flatnonzero(present[step]):
            heard = _words(said.around(step / RATE, step / RATE), config)
            shots.append(Shot(pictures[step], heard, clip.landmarks[step, slot]))
            viewed[step : step + config.every, slot] = len(shots)
    targets = []
    for point, step in points:
        if step not in point.get("hidden", ()):
            side, words = (
                ARMS.index(point["arm"]) if point["arm"] else EITHER,
                said.around(point["start"], point["end"]),
            )
            body = _pointer(clip.landmarks[step])
            longer = Landmarks(body).size.max()
            boxes = np.array([each["box"] for each in point.get("candidates", ())]).reshape(-1, 4) / longer
            kinds = [point.get("target") or "", *(each["category"] for each in point.get("candidates", ()))]
            box = np.array(point["box"]) / longer if point["box"] else None
            targets.append(Target(Shot(pictures[step], _words(words, config), body, side), box, boxes, kinds))
    return Scenes(shots, viewed, targets)


def _step_of(point: dict[str, Any], clip: Clip) -> int:
    """A box is that of the step in the middle of its point, unless the labels name another."""
    steps = steps_within(point["start"], point["end"])
    return min(point.get("step", steps[len(steps) // 2]), len(clip.label) - 1)


def _pointer(bodies: np.ndarray) -> np.ndarray:
    """Labels name no track, so the box goes with whoever has a hand furthest from hanging."""
    seen = Landmarks(bodies)
    return bodies[np.argmax(lift(seen).max(1) / (pixels_per_metre(seen) + 1e-6))]


def _transcript(clip: Clip, config: SceneConfig) -> Transcript:
    if clip.utterances is not None:
        return Transcript([Word(each["start"], each["end"], f"{each['text']}。") for each in clip.utterances])
    if clip.transcript:
        return Transcript.untimed(clip.transcript)
    return transcribe(clip.sound / np.float32(FULL_SCALE), config.whisper)


def _pictures(video: Path, steps: set[int], config: SceneConfig) -> dict[int, Path]:
    key = _key(fingerprint(video), config.image_encoder, config.size, config.stride, config.saliency)
    paths = {step: cache_folder() / "scenes" / f"{key}-{step}.npz" for step in steps}
    missing = [step for step in steps if not is_zipfile(paths[step])]  # or cut short
    for step, image in open_recording(video).pictures(missing):
        with replacing(paths[step]) as partial:
            np.savez(partial, *encode_picture(image, config))
    return paths


def _words(text: str, config: SceneConfig) -> Path:
    path = cache_folder() / "scenes" / f"{_key(text, config.text_encoder, config.text_width)}.npz"
    if not is_zipfile(path):
        with replacing(path) as partial:
            np.savez(partial, words=encode_words(text, config))
    return path


def _key(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
