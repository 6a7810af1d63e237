"""Turning pictures, bodies and words into the scene stream's input."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from pointing_zoo.errors import PointingZooError
from pointing_zoo.features.encoders import image_encoder, letterboxed, text_encoder
from pointing_zoo.models.config import SceneConfig
from pointing_zoo.models.scene import EITHER, Views


class View(NamedTuple):
    maps: Sequence[np.ndarray]  # as `encode_picture` gives them
    words: np.ndarray
    landmarks: np.ndarray
    side: int = EITHER


def encode_picture(image: np.ndarray, config: SceneConfig) -> list[np.ndarray]:
    square = letterboxed(image, config.size)
    maps = image_encoder(config.image_encoder, config.stride)(square)
    if (channels := tuple(each.shape[-1] for each in maps)) != config.image_channels:
        raise PointingZooError(f"image_channels must be {list(channels)} for {config.image_encoder}")
    return [*maps, square if config.saliency == "vgg16" else square[:1, :1]]


@lru_cache(256)
def encode_words(text: str, config: SceneConfig) -> np.ndarray:
    words = text_encoder(config.text_encoder)(text) if text else np.zeros((0, config.text_width), np.float16)
    if words.shape[1] != config.text_width:
        raise PointingZooError(f"text_width must be {words.shape[1]} for {config.text_encoder}")
    return words


def batched(views: Sequence[View], device: torch.device | str = "cpu") -> Views:
    maps, words, landmarks, sides = zip(*views, strict=True)
    # One empty token keeps a batch of silent views from having no size.
    padded = pad_sequence([*map(torch.tensor, words), torch.zeros(1, words[0].shape[1]).half()], True)[:-1]
    fine, coarse, picture = (torch.from_numpy(np.array(each)) for each in zip(*maps, strict=True))
    rest = (
        padded,
        torch.tensor(list(map(len, words))),
        torch.from_numpy(np.array(landmarks)),
        torch.tensor(sides),
    )
    return Views(*(each.to(device) for each in (fine, coarse, picture, *rest)))
