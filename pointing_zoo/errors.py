"""Errors whose message is meant for the user."""

from unicodedata import category

EXTRAS = {
    "scene": ("timm", "transformers", "whisper"),
    "robot": ("fugashi", "unidic_lite", "transformers", "whisper"),
    "export": ("onnx", "onnxruntime", "onnxscript"),
    "simulator": ("anny", "numba", "pyopenjtalk", "scipy"),
    "wandb": ("wandb",),
}


class PointingZooError(Exception):
    """Something the user can mend. The message is one line that names the cause."""


class MediaError(PointingZooError):
    """A recording cannot be read."""


class CheckpointError(PointingZooError):
    """A checkpoint cannot be found or trusted."""


class LabelError(PointingZooError):
    """Labels cannot be read, or do not fit their videos."""


class FileInTheWayError(PointingZooError):
    """Writing would replace something that may be somebody's work."""


def missing_extra(error: ModuleNotFoundError) -> str | None:
    """How to get the missing module, if it belongs to an extra."""
    extras = [f'pip install ".[{extra}]"' for extra, modules in EXTRAS.items() if error.name in modules]
    return (
        f"{error.name} is missing. In the pointing-zoo folder, run: {' or '.join(extras)}" if extras else None
    )


def printable(text: str) -> str:
    """One line that a terminal shows as it is, whatever a file's name holds."""
    return "".join(ascii(letter)[1:-1] if category(letter) in ("Cc", "Cs") else letter for letter in text)
