"""Compare our landmarks with those of MediaPipe Holistic, on the same pictures."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from pointing_zoo.features.cache import extracted
from pointing_zoo.features.landmarks import KNEE, SHOULDER, Landmarks, pixels_per_metre
from pointing_zoo.media.video import Video


def holistic(python: str, video: Path) -> dict[str, np.ndarray]:
    with tempfile.TemporaryDirectory() as folder:
        pictures, found = Path(folder, "pictures.npy"), Path(folder, "found.npz")
        np.save(pictures, [step.image for step in Video(video)])
        script = Path(__file__).with_name("holistic_landmarks.py")
        subprocess.run([python, script, pictures, found], check=True, capture_output=True)
        return dict(np.load(found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="of an environment with mediapipe 0.10.21")
    parser.add_argument("videos", nargs="+", type=Path)
    args = parser.parse_args()
    ours = Landmarks(np.concatenate([extracted(video)[0][:, 0] for video in args.videos]))
    found = [holistic(args.python, video) for video in args.videos]
    body, hands = (np.concatenate([each[part] for each in found]) for part in ("body", "hands"))
    centimetres = 100 / pixels_per_metre(ours).clip(1)
    upper = slice(SHOULDER, KNEE)
    for name, mine, theirs, seen, scale in (
        ("body", ours.body_pixels[:, upper], body[:, upper], ours.presence > 0, centimetres),
        ("hand", ours.hand_pixels[..., :2], hands, ours.hand_presence > 0.5, centimetres[:, None]),
    ):
        distances = np.linalg.norm(mine - theirs, axis=-1).mean(-1) * scale
        theirs_seen = np.isfinite(distances)
        median, high = np.percentile(distances[seen & theirs_seen], [50, 90])
        print(
            f"{name}: ours {seen.sum()}, MediaPipe's {theirs_seen.sum()}, both {(seen & theirs_seen).sum()}"
            f" in {len(body)} steps; apart by {median:.1f} cm (median), {high:.1f} cm (90th percentile)"
        )


if __name__ == "__main__":
    main()
