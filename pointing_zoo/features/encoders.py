"""The frozen image and text encoders of the scene stream."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from pointing_zoo.errors import PointingZooError
from pointing_zoo.features.pretrained import WEIGHTS, model_folder, quiet_transformers

TOKENS = 32  # the last so many of a sentence are read
MEAN, DEVIATION = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32) * 255


def letterboxed(image: np.ndarray, size: int) -> np.ndarray:
    """The picture fills the square from its top left corner, so that only a scale relates their pixels."""
    width, height = (max(round(side * size / max(image.shape[:2])), 1) for side in image.shape[1::-1])
    square = np.full((size, size, 3), MEAN.round(), np.uint8)
    square[:height, :width] = cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)
    return square


class ImageEncoder:
    """A timm network's maps at `stride` and at twice that."""

    def __init__(self, name: str, stride: int) -> None:
        import timm

        folder = model_folder(name)
        architecture = json.loads((folder / "config.json").read_bytes()).get("architecture")
        if not timm.is_model(str(architecture)):
            raise PointingZooError(f"{name} is not one of timm's models")
        shape: Any = timm.create_model(architecture, features_only=True)
        layers = shape.feature_info.reduction()
        if not {stride, 2 * stride} <= set(layers):
            raise PointingZooError(f"{name} has maps at the strides {layers}, not {stride} and {2 * stride}")
        self._network = timm.create_model(
            architecture,
            pretrained=True,
            pretrained_cfg_overlay={"file": str(next(filter(Path.exists, map(folder.joinpath, WEIGHTS))))},
            features_only=True,
            out_indices=[layers.index(stride), layers.index(2 * stride)],
        ).eval()

    @torch.inference_mode()
    def __call__(self, square: np.ndarray) -> list[np.ndarray]:
        """Two float16 `[row, column, channel]`."""
        maps = self._network(torch.from_numpy((square[None] - MEAN) / DEVIATION).permute(0, 3, 1, 2))
        return [each[0].permute(1, 2, 0).half().contiguous().numpy() for each in maps]


class TextEncoder:
    """The mean of a BERT's last four layers."""

    def __init__(self, name: str) -> None:
        from transformers import AutoModel, AutoTokenizer

        quiet_transformers()
        folder = model_folder(name)
        self._tokenizer = AutoTokenizer.from_pretrained(
            folder, truncation_side="left", trust_remote_code=False
        )
        self._network = AutoModel.from_pretrained(folder, dtype=torch.float32, trust_remote_code=False).eval()

    @torch.inference_mode()
    def __call__(self, text: str) -> np.ndarray:
        """float16 `[token, width]`, without the special tokens."""
        tokens = self._tokenizer(text, truncation=True, max_length=TOKENS + 2, return_tensors="pt")
        layers = self._network(**tokens, output_hidden_states=True).hidden_states[-4:]
        return torch.stack(layers).mean(0)[0, 1:-1].half().numpy()


image_encoder, text_encoder = cache(ImageEncoder), cache(TextEncoder)
