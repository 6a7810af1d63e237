"""Everything about a checkpoint that affects a prediction, apart from its weights."""

from dataclasses import dataclass
from typing import Literal, get_args

from pointing_zoo.errors import PointingZooError

Speech = Literal["none", "segment", "mfcc", "mel"]
Head = Literal["transformer", "bilstm"]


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

    def __post_init__(self) -> None:
        for name, choices in (
            ("speech", get_args(Speech)),
            ("head", get_args(Head)),
            ("hands", (True, False)),
        ):
            if getattr(self, name) not in choices:
                raise PointingZooError(
                    f"{name} is {getattr(self, name)!r}; choose from {', '.join(map(str, choices))}"
                )
        for name, (kind, low, high) in _RANGES.items():
            value = getattr(self, name)
            if (name, value) != ("look_ahead", None) and not (
                isinstance(value, kind) and low <= value <= high
            ):
                raise PointingZooError(f"{name} is {value!r}; it must be a number from {low} to {high}")
        if self.width % 8:
            raise PointingZooError(f"width is {self.width}; it must be a multiple of 8")
        if self.head == "bilstm" and self.look_ahead is not None:
            raise PointingZooError("a Bi-LSTM reads both ways: set look_ahead to null")


_RANGES: dict[str, tuple[type[int] | tuple[type[int], type[float]], int, int]] = {
    "width": (int, 8, 2048),
    "layers": (int, 1, 12),
    "context": (int, 1, 150),
    "look_ahead": (int, 0, 25),
    "dropout": ((int, float), 0, 1),
    "feature_dropout": ((int, float), 0, 1),
    "threshold": ((int, float), 0, 1),
    "min_duration": ((int, float), 0, 3600),
    "max_gap": ((int, float), 0, 3600),
}
