"""Extracting a video once. The cache is keyed by content, so a moved video is not read again."""

import hashlib
from pathlib import Path

import numpy as np

from pointing_zoo.errors import MediaError
from pointing_zoo.features.extraction import extract
from pointing_zoo.features.landmarks import LANDMARK_VERSION
from pointing_zoo.media.recording import Recording
from pointing_zoo.storage import cache_folder, replacing

FULL_SCALE = 32767


def fingerprint(video: Path) -> str:
    with video.open("rb") as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()[:32]}-{LANDMARK_VERSION}"


def extracted(video: Path) -> tuple[np.ndarray, np.ndarray]:
    """Landmarks `[step, track, LANDMARK_SIZE]` and int16 sound `[step, STEP_SAMPLES]`."""
    path = cache_folder() / "features" / f"{fingerprint(video)}.npz"
    if not path.exists():
        recording = Recording(video)
        steps = [(body, np.int16(np.round(sound * FULL_SCALE))) for body, sound in extract(recording)]
        if recording.damage:
            raise MediaError(f"{video}: {recording.damage}")
        landmarks, sounds = map(np.array, zip(*steps, strict=True))
        with replacing(path) as partial:
            np.savez(partial, landmarks=landmarks, sound=sounds)
    with np.load(path) as saved:
        return saved["landmarks"], saved["sound"]
