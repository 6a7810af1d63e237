"""Everything about a checkpoint that affects a prediction, apart from its weights."""

from dataclasses import dataclass
from typing import Literal, get_args

from pointing_zoo.errors import PointingZooError

Speech = Literal["none", "segment", "mfcc", "mel"]
Head = Literal["transformer", "bilstm"]
Saliency = Literal["narrow", "vgg16"]


@dataclass(frozen=True)
class SceneConfig:
    """The scene stream. Its frozen models are named, never stored.

    Args:
        image_encoder: A timm model on the Hub, or its folder.
        image_channels: Of its maps at `stride`, and at twice that.
        text_encoder: A BERT on the Hub, or its folder.
        text_width: Of its layers.
        whisper: What transcribes a recording that comes without text.
        size: Pixels that the picture's longer side is scaled to.
        stride: Pixels of a cell of the grid.
        width: Features of a cell.
        groups: Of the 3x3 convolutions; 1 is the paper's.
        saliency: A narrow MSI decoder on the encoder's maps, or the whole MSI-Net.
        every: Steps from one picture that the temporal head is told of to the next.
    """

    image_encoder: str = "timm/resnet18.a1_in1k"
    image_channels: tuple[int, int] = (128, 256)
    text_encoder: str = "google-bert/bert-base-multilingual-cased"
    text_width: int = 768
    whisper: str = "openai/whisper-base"
    size: int = 256
    stride: int = 8
    width: int = 128
    groups: int = 8
    saliency: Saliency = "narrow"
    every: int = 5

    def __post_init__(self) -> None:
        object.__setattr__(self, "image_channels", tuple(self.image_channels))  # JSON has only lists
        _check(self, {"saliency": get_args(Saliency), "stride": (4, 8, 16)})
        if self.size % (2 * self.stride) or self.width % (4 * self.groups):
            raise PointingZooError("size must be a multiple of twice the stride, and width of 4 x groups")


@dataclass(frozen=True)
class ModelConfig:
    """A network and the rule that turns its scores into events.

    Args:
        speech: The speech feature.
        head: The temporal head.
        hands: Whether hand landmarks are read.
        width: Features for each arm and step.
        layers: Layers of the temporal head.
        context: Steps that a layer of the head looks back.
        look_ahead: Steps that the Transformer looks ahead in all; null is as far as it looks back.
        dropout: Share of activations dropped in training.
        feature_dropout: Share of the gesture features that a whole training clip goes without.
        threshold: The probability from which a step is pointing.
        min_duration: Seconds that the shortest event lasts.
        max_gap: Seconds of the longest dip that is bridged.
        scene: The scene stream, which also gives a box; null for gesture alone.
    """

    speech: Speech = "none"
    head: Head = "transformer"
    hands: bool = True
    width: int = 96
    layers: int = 2
    context: int = 20
    look_ahead: int | None = 2
    dropout: float = 0.1
    feature_dropout: float = 0.0
    threshold: float = 0.5
    min_duration: float = 0.4
    max_gap: float = 0.4
    scene: SceneConfig | None = None

    def __post_init__(self) -> None:
        if isinstance(self.scene, dict):  # from JSON, or from `asdict`
            object.__setattr__(self, "scene", SceneConfig(**self.scene))
        _check(self, {"speech": get_args(Speech), "head": get_args(Head), "hands": (True, False)})
        if self.width % 8:
            raise PointingZooError(f"width is {self.width}; it must be a multiple of 8")
        if self.head == "bilstm" and self.look_ahead is not None:
            raise PointingZooError("a Bi-LSTM reads both ways: set look_ahead to null")


def _check(config: object, choices: dict[str, tuple[object, ...]]) -> None:
    for name, value in vars(config).items():
        if name in choices and value not in choices[name]:
            raise PointingZooError(f"{name} is {value!r}; choose from {', '.join(map(str, choices[name]))}")
        if name in _RANGES and (name, value) != ("look_ahead", None):
            kind, low, high = _RANGES[name]
            if not (isinstance(value, kind) and low <= value <= high):
                raise PointingZooError(f"{name} is {value!r}; it must be a number from {low} to {high}")


_RANGES: dict[str, tuple[type[int] | tuple[type[int], type[float]], int, int]] = {
    "width": (int, 8, 2048),
    "text_width": (int, 1, 8192),
    "size": (int, 32, 1024),
    "groups": (int, 1, 2048),
    "every": (int, 1, 50),
    "layers": (int, 1, 12),
    "context": (int, 1, 150),
    "look_ahead": (int, 0, 25),
    "dropout": ((int, float), 0, 1),
    "feature_dropout": ((int, float), 0, 1),
    "threshold": ((int, float), 0, 1),
    "min_duration": ((int, float), 0, 3600),
    "max_gap": ((int, float), 0, 3600),
}
