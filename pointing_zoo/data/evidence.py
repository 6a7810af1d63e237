"""Whether the landmarks of a simulated point show it.

A model taught with points that it cannot see learns to guess, and guesses on real footage too.
"""

import numpy as np

from pointing_zoo.features.landmarks import SHOULDER, WRIST, Landmarks, pixels_per_metre

OFF_WRIST = 0.16  # metres between the true wrist and the nearer of those found
END_ON = 0.25  # metres in the picture from shoulder to wrist; under it the arm says nothing
INDEX_LEAD = 0.25


def shows_point(landmarks: np.ndarray, side: np.ndarray, wrists: np.ndarray) -> np.ndarray:
    """A flag for each step of one track, given the pointing `side` and the true `wrists` of each."""
    seen, steps = Landmarks(landmarks), np.arange(len(landmarks))
    true, body = wrists[steps, side], seen.body_pixels
    errors = np.linalg.norm(body[:, WRIST : WRIST + 2] - true[:, None, :2], axis=-1).min(1)
    arm = np.linalg.norm(body[steps, WRIST + side] - body[steps, SHOULDER + side], axis=-1)
    finger = (seen.hand_presence[steps, side] > 0.5) & (
        _index_lead(seen.hand_metres[steps, side]) > INDEX_LEAD
    )
    return (errors < OFF_WRIST * true[:, 2]) & (finger | (arm >= END_ON * pixels_per_metre(seen)))


def _index_lead(hands: np.ndarray) -> np.ndarray:
    """How much further the index finger reaches than the other three, in lengths of the palm."""
    reach = np.linalg.norm(hands - hands[:, :1], axis=-1) + 1e-6
    stretch = reach[:, 8::4] / reach[:, 5::4]
    return stretch[:, 0] - stretch[:, 1:].mean(1)
