"""Extracting a video once. The cache is keyed by content, so a moved video is not read again."""

import hashlib
from pathlib import Path

import numpy as np

from pointing_zoo.errors import MediaError
from pointing_zoo.features.extraction import extract
from pointing_zoo.features.landmarks import LANDMARK_VERSION, stacked
from pointing_zoo.media.files import visible_files
from pointing_zoo.media.opening import open_recording
from pointing_zoo.storage import cache_folder, replacing

FULL_SCALE = 32767


def fingerprint(video: Path) -> str:
    digest = hashlib.sha256(open_recording(video).selection.encode())
    for path in visible_files(video) if video.is_dir() else [video]:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return f"{digest.hexdigest()[:32]}-{LANDMARK_VERSION}"


def extracted(video: Path) -> tuple[np.ndarray, np.ndarray]:
    """Landmarks `[step, track, LANDMARK_SIZE]` and int16 sound `[step, STEP_SAMPLES]`."""
    path = cache_folder() / "features" / f"{fingerprint(video)}.npz"
    if not path.exists():
        recording = open_recording(video)
        steps = [(bodies, np.int16(np.round(step.sound * FULL_SCALE))) for step, bodies in extract(recording)]
        if recording.damage:
            raise MediaError(f"{video}: {recording.damage}")
        landmarks, sounds = zip(*steps, strict=True)
        with replacing(path) as partial:
            np.savez(partial, landmarks=stacked(landmarks), sound=np.array(sounds))
    with np.load(path) as saved:
        return saved["landmarks"], saved["sound"]
