"""Finding, reading and writing a checkpoint: `config.json` and `model.safetensors`."""

import hashlib
import json
import re
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import safetensors.torch
from safetensors import SafetensorError

from pointing_zoo.errors import CheckpointError, PointingZooError
from pointing_zoo.models.config import ModelConfig
from pointing_zoo.models.network import PointingNetwork
from pointing_zoo.models.zoo import CARD, CONFIG, WEIGHTS, bundled_checkpoints
from pointing_zoo.storage import SETTINGS_MEGABYTES, refuse_over, replacing

FORMAT = 1


def locate(name: str | Path, **hub_options: Any) -> Path:
    """The folder of a bundled name, a local path or, failing those, a Hub id."""
    known, path = bundled_checkpoints(), Path(name).expanduser()
    if name in known:
        return known[str(name)]
    if path.is_dir():
        return path
    # A path into a folder that is here is a slip of the finger, and no business of the Hub's.
    if isinstance(name, str) and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name) and not path.parent.is_dir():
        return _download(name, hub_options)
    raise CheckpointError(f"{name} is neither a folder nor a bundled checkpoint ({', '.join(known)})")


def load(folder: Path) -> PointingNetwork:
    """The network in evaluation mode, with every weight from the file."""
    try:
        settings = _read_settings(folder / CONFIG)
        content = (folder / WEIGHTS).read_bytes()
        weights = safetensors.torch.load(content)
        if settings.pop("weights_sha256", None) != hashlib.sha256(content).hexdigest():
            raise CheckpointError(f"{WEIGHTS} is damaged, or is not the one saved with {CONFIG}")
        if wrong := settings.keys() ^ {field.name for field in fields(ModelConfig)}:
            raise CheckpointError(f"{CONFIG} lacks or has unknown settings: {', '.join(sorted(wrong))}")
        network = PointingNetwork(ModelConfig(**settings))
        network.load_state_dict(weights)
    except OSError as error:
        raise CheckpointError(f"{folder} is not a checkpoint: {error.filename}: {error.strerror}") from error
    except SafetensorError as error:
        raise CheckpointError(f"{folder}: {WEIGHTS} is damaged ({error})") from error
    except (RuntimeError, TypeError, AttributeError) as error:  # the last two from a scene of another shape
        raise CheckpointError(f"{folder}: the weights do not fit the network in {CONFIG}") from error
    except PointingZooError as error:
        raise CheckpointError(f"{folder}: {error}") from error
    return network.eval()


def digest(network: PointingNetwork) -> str:
    """Changes whenever the weights or the settings do."""
    return hashlib.sha256(_weights(network) + repr(network.config).encode()).hexdigest()[:16]


def save(network: PointingNetwork, folder: Path) -> None:
    if not all(weight.isfinite().all() for weight in network.parameters()):
        raise CheckpointError("the weights are not finite, so they were not saved: training has diverged")
    content = _weights(network)
    settings = {
        "format": FORMAT,
        **asdict(network.config),
        "weights_sha256": hashlib.sha256(content).hexdigest(),
    }
    with replacing(folder / CONFIG) as config_file, replacing(folder / WEIGHTS) as weights_file:
        config_file.write_text(json.dumps(settings, indent=2) + "\n", "utf-8")
        weights_file.write_bytes(content)


def _weights(network: PointingNetwork) -> bytes:
    return safetensors.torch.save(
        {name: value.cpu().contiguous() for name, value in network.state_dict().items()}
    )


def _read_settings(path: Path) -> dict[str, Any]:
    refuse_over(path, SETTINGS_MEGABYTES)
    try:
        settings = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise CheckpointError(f"{CONFIG} is not valid JSON ({error})") from error
    if not isinstance(settings, dict) or not isinstance(settings.get("format"), int):
        raise CheckpointError(f"{CONFIG} is not that of a pointing-zoo checkpoint")
    if (version := settings.pop("format")) > FORMAT:
        raise CheckpointError(
            f"its format is {version} and this release reads {FORMAT}: upgrade pointing-zoo"
        )
    return settings


def _download(repo_id: str, options: dict[str, Any]) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(repo_id, allow_patterns=[CONFIG, WEIGHTS, CARD], **options))
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise CheckpointError(f"{repo_id} is not a folder, and the Hub did not serve it: {cause}") from error
