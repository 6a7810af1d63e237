"""Other people's pretrained models, by name. A model that is cached opens no connection."""

from pathlib import Path

from pointing_zoo.errors import PointingZooError

# The revisions behind our figures. Any other model is taken at its newest.
REVISIONS = {
    "google-bert/bert-base-multilingual-cased": "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
    "google/owlvit-base-patch32": "cbc355fb364588351c5d51c7f74465e8e7ec6f72",
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small": "973afd24965f72e36ca33b3055d56a652f456b4d",
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "timm/resnet18.a1_in1k": "491b427b45c94c7fb0e78b5474cc919aff584bbf",
}
WEIGHTS = ("model.safetensors", "pytorch_model.bin")  # the second only for a model without the first


def model_folder(name: str) -> Path:
    """`name` is a folder, or a model on the Hub."""
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import hf_hub_download, snapshot_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError

    revision = REVISIONS.get(name)
    try:
        for weights in WEIGHTS:
            if isinstance(cached := try_to_load_from_cache(name, weights, revision=revision), str):
                return Path(cached).parent
        # The weights come last, so that their presence marks a whole model.
        snapshot_download(name, revision=revision, allow_patterns=["*.json", "*.txt"])
        try:
            return Path(hf_hub_download(name, WEIGHTS[0], revision=revision)).parent
        except EntryNotFoundError:
            return Path(hf_hub_download(name, WEIGHTS[1], revision=revision)).parent
    except (OSError, ValueError, EntryNotFoundError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise PointingZooError(f"cannot fetch {name}, and it is not a folder: {cause}") from error


def quiet_transformers() -> None:
    """Its reports on loading are for those who train these models."""
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
