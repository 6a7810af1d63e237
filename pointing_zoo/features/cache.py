"""Extracting a video once. The cache is keyed by content, so a moved video is not read again."""

import hashlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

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
    # A damaged entry is made again.
    with suppress(OSError, EOFError, ValueError, BadZipFile), np.load(path) as saved:
        return saved["landmarks"], saved["sound"]
    recording, bodies, sounds = open_recording(video), [], []
    for step, each in extract(recording):
        bodies.append(each)
        sounds.append(np.round(step.sound * FULL_SCALE).astype(np.int16))
    if recording.damage:
        raise MediaError(f"{video}: {recording.damage}")
    landmarks, sound = stacked(bodies), np.array(sounds)
    with replacing(path) as partial:
        np.savez(partial, landmarks=landmarks, sound=sound)
    return landmarks, sound
