"""Run by compare_landmarks.py in MediaPipe's own environment: PICTURES.npy FOUND.npz."""

import sys

import mediapipe
import numpy as np


def pixels(found, count: int, picture: np.ndarray) -> np.ndarray:
    if found is None:
        return np.full((count, 2), np.nan)
    return np.array([(point.x, point.y) for point in found.landmark]) * picture.shape[1::-1]


if __name__ == "__main__":
    body, hands = [], []
    with mediapipe.solutions.holistic.Holistic(smooth_landmarks=False) as holistic:
        for picture in np.load(sys.argv[1]):
            seen = holistic.process(picture)
            body.append(pixels(seen.pose_landmarks, 33, picture))
            hands.append(
                [pixels(hand, 21, picture) for hand in (seen.left_hand_landmarks, seen.right_hand_landmarks)]
            )
    np.savez(sys.argv[2], body=body, hands=hands)
