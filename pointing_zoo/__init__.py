"""Tell when a person is pointing, from video and speech."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pointing_zoo.data.module import PointingDataModule
    from pointing_zoo.errors import PointingZooError
    from pointing_zoo.inference.detector import Detector
    from pointing_zoo.models.module import PointingFrameModel
    from pointing_zoo.models.noisy_identity import NoisyIdentityLinear

__all__ = [
    "Detector",
    "NoisyIdentityLinear",
    "PointingDataModule",
    "PointingFrameModel",
    "PointingZooError",
]

# Imported on first use: torch takes seconds to load, and Lightning several more.
_HOMES = {
    "Detector": "inference.detector",
    "NoisyIdentityLinear": "models.noisy_identity",
    "PointingDataModule": "data.module",
    "PointingFrameModel": "models.module",
    "PointingZooError": "errors",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
