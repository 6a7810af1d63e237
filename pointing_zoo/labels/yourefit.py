"""YouRefIt's image layout: each picture is a recording of one step, with a sentence and a box."""

import io
import pickle
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from pointing_zoo.clock import RATE
from pointing_zoo.errors import LabelError
from pointing_zoo.labels.text import read_lines

LARGEST = 1_000_000  # bytes of a pickle


def read_yourefit(folder: Path) -> Iterator[dict[str, Any]]:
    """The fields of `Labels`. It has no validation split, so a tenth of the training pictures become one."""
    for listed in ("train", "test"):
        path = folder / f"{listed}_id.txt"
        for name in filter(None, map(str.strip, read_lines(path) if path.exists() else ())):
            image, held_out = folder / "images" / f"{name}.jpg", zlib.crc32(name.encode()) % 10 == 0
            if Path(name).name != name or not image.is_file():
                raise LabelError(f"{path} lists {name!r}, which is not in {image.parent}")
            box, sentence = _annotation(folder / "pickle" / f"{name}.p")
            yield {
                "video": image,
                "name": f"images/{image.name}",
                "person": name,
                "points": [{"start": 0.0, "end": 1 / RATE, "arm": None, "box": box}],
                "unsure": [(0.0, 1 / RATE)],  # a picture teaches nothing of timing
                "split": "validation" if listed == "train" and held_out else listed,
                "transcript": sentence,
            }


def _annotation(path: Path) -> tuple[list[float], str]:
    try:
        if path.stat().st_size > LARGEST:
            raise ValueError(f"it is over {LARGEST // 10**6} MB")
        saved = _DataUnpickler(io.BytesIO(path.read_bytes()), encoding="latin1").load()
        left, top, right, bottom = map(float, getattr(saved["bbox"], "numbers", saved["bbox"]))
        if not (left < right < np.inf and top < bottom < np.inf):
            raise ValueError("its bbox is not x1, y1, x2, y2")
        return [left, top, right, bottom], str(saved["anno_sentence"])
    except Exception as error:  # a damaged pickle raises nearly anything
        raise LabelError(f"{path}: not an annotation that can be read ({error!r})") from error


class _Saved:
    """Stands in for NumPy's types and arrays, and only keeps what the pickle gives it."""

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state

    @property
    def numbers(self) -> np.ndarray:
        if not hasattr(self, "state"):  # protocol 5
            return _numbers(self.arguments[1], self.arguments[0])
        return _numbers(self.state[-3], self.state[-1])


def _numbers(kind: _Saved, content: bytes | str) -> np.ndarray:
    raw = content.encode("latin1") if isinstance(content, str) else content
    return np.frombuffer(raw, kind.state[1] + kind.arguments[0])


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        """Nothing that a pickle names is imported or called."""
        if (module, name) == ("_codecs", "encode"):  # how protocol 2 spells bytes
            return lambda text, _: text
        if module.partition(".")[0] == "numpy":
            if name == "scalar":
                return lambda kind, content: _numbers(kind, content).item()
            if name in ("dtype", "ndarray", "_reconstruct", "_frombuffer"):
                return _Saved
        raise pickle.UnpicklingError(f"it asks to run {module}.{name}")
