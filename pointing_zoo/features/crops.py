"""Running a landmark model on a turned square of the picture."""

import math
from dataclasses import dataclass
from functools import cache
from queue import Empty, LifoQueue
from typing import Self

import cv2
import numpy as np
from ai_edge_litert.interpreter import Interpreter

from pointing_zoo.errors import PointingZooError
from pointing_zoo.features.weights import model_path


@dataclass(frozen=True)
class Crop:
    centre: np.ndarray  # pixels
    side: float
    angle: float = 0.0  # radians, clockwise

    @classmethod
    def facing(cls, centre: np.ndarray, up: np.ndarray, side: float) -> Self:
        """The crop whose top lies in the direction `up`."""
        return cls(centre, max(float(side), 1.0), math.atan2(up[0], -up[1]))

    @property
    def axes(self) -> np.ndarray:
        """Rows: the crop's right and down, as unit vectors in the picture."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return np.array([[cos, sin], [-sin, cos]])

    def drift(self, new: "Crop") -> float:
        """How far `new` is from this crop, in lengths of its side."""
        return (float(np.linalg.norm(new.centre - self.centre)) + abs(new.side - self.side) / 2) / new.side

    def to_picture(self, points: np.ndarray) -> np.ndarray:
        """From `[..., 2]` in units of the crop's side to pixels."""
        return self.centre + (points - 0.5) * self.side @ self.axes

    def unturned(self, points: np.ndarray) -> np.ndarray:
        """From `[n, 3]` on the crop's axes to the picture's."""
        return np.column_stack([points[:, :2] @ self.axes, points[:, 2]])

    def cut(self, image: np.ndarray, size: int, border: int) -> np.ndarray:
        # Sampling a large crop straight down would alias, so it is cut at twice the size first.
        wide = 2 * size if self.side > 3 * size else size
        corner = self.to_picture(np.full(2, 0.5 / wide)) - 0.5
        matrix = np.column_stack([self.axes.T * self.side / wide, corner])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        patch = cv2.warpAffine(image, matrix, (wide, wide), flags=flags, borderMode=border)
        return cv2.resize(patch, (size, size), interpolation=cv2.INTER_AREA) if wide > size else patch


class CropModel:
    """A model that any thread may call. Each call in flight has an interpreter of its own."""

    def __init__(self, name: str) -> None:
        self._path = model_path(name)
        # The one used last goes first: its weights are still in the processor's cache.
        self._idle = LifoQueue[tuple[Interpreter, int, list[int]]]()

    def __call__(
        self, image: np.ndarray, crop: Crop, low: float = 0.0, border: int = cv2.BORDER_REPLICATE
    ) -> list[np.ndarray]:
        """The model's flat outputs, for pixel values scaled to run from `low` to 1."""
        try:
            loaded = self._idle.get_nowait()
        except Empty:
            loaded = self._load()
        interpreter, entry, exits = loaded
        pixels = interpreter.tensor(entry)()[0]
        np.multiply(crop.cut(image, len(pixels), border), np.float32((1 - low) / 255), out=pixels)
        if low:
            pixels += low
        del pixels  # LiteRT refuses to run while a view of its memory is alive
        interpreter.invoke()
        outputs = [interpreter.get_tensor(index).ravel() for index in exits]
        self._idle.put(loaded)
        return outputs

    def prepare(self, calls: int) -> None:
        """Have interpreters ready for so many calls at once."""
        for _ in range(calls - self._idle.qsize()):
            loaded = self._load()
            loaded[0].invoke()
            self._idle.put(loaded)

    def _load(self) -> tuple[Interpreter, int, list[int]]:
        try:
            interpreter = Interpreter(model_content=self._path.read_bytes(), num_threads=1)
            interpreter.allocate_tensors()
        except (ValueError, RuntimeError) as error:
            raise PointingZooError(f"{self._path} is damaged: delete it to fetch it again") from error
        exits = [output["index"] for output in interpreter.get_output_details()]
        return interpreter, interpreter.get_input_details()[0]["index"], exits


@cache
def crop_model(name: str) -> CropModel:
    return CropModel(name)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(logits / 2)
