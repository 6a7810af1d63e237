"""What changed in the picture since the step before: a cut, or movement somewhere."""

from typing import NamedTuple

import cv2
import numpy as np

THUMBNAIL, MARGIN = (128, 72), 16  # pixels; the margin is the widest pan that is not a cut
MOVED = 14  # levels of 255 in a thumbnail's pixel
CUT_LIKENESS, CUT_SHARE = 0.6, 0.4


class Change(NamedTuple):
    cut: bool
    moved: np.ndarray  # [n, 2]: pixels of the picture


class ChangeWatcher:
    def __init__(self) -> None:
        self._before: np.ndarray | None = None
        self._shape: tuple[int, ...] = ()

    def __call__(self, image: np.ndarray) -> Change:
        """The first picture counts as a cut, and so does one of another size."""
        sampled = cv2.resize(image, (3 * THUMBNAIL[0], 3 * THUMBNAIL[1]), interpolation=cv2.INTER_NEAREST)
        now = cv2.resize(cv2.cvtColor(sampled, cv2.COLOR_RGB2GRAY), THUMBNAIL, interpolation=cv2.INTER_AREA)
        before, shape, self._before, self._shape = self._before, self._shape, now, image.shape
        if before is None or shape != image.shape:
            return Change(True, np.zeros((0, 2)))
        moved = cv2.absdiff(now, before) > MOVED
        middle = before[MARGIN:-MARGIN, MARGIN:-MARGIN]
        # A pan or a change of light moves most pixels too, but leaves the pattern to be found.
        cut = moved.mean() > CUT_SHARE and (
            cv2.matchTemplate(now, middle, cv2.TM_CCOEFF_NORMED).max() < CUT_LIKENESS
        )
        return Change(bool(cut), (np.argwhere(moved)[:, ::-1] + 0.5) / THUMBNAIL * image.shape[1::-1])
