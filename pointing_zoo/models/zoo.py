"""The checkpoints that ship with the package. Nothing here needs torch."""

from pathlib import Path

from pointing_zoo.storage import bundled

DEFAULT = "mel-transformer"
CONFIG, WEIGHTS, CARD = "config.json", "model.safetensors", "README.md"


def bundled_checkpoints() -> dict[str, Path]:
    return {path.parent.name: path.parent for path in sorted(bundled("hub").glob(f"*/{WEIGHTS}"))}
