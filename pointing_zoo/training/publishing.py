"""Uploading the zoo and its data set to the Hugging Face Hub."""

from collections.abc import Iterator

from huggingface_hub import HfApi
from huggingface_hub.errors import HTTPError

from pointing_zoo.errors import PointingZooError
from pointing_zoo.models.zoo import bundled_checkpoints
from pointing_zoo.storage import bundled


def publish_zoo(owner: str, private: bool) -> Iterator[str]:
    """Upload each checkpoint and, from a clone, the data set. Yields each repository's address."""
    uploads = [("model", folder) for folder in bundled_checkpoints().values()]
    uploads += [("dataset", folder) for folder in bundled("hub").glob("pointing-frames")]
    api = HfApi()
    for kind, folder in uploads:
        name = f"{owner}/{folder.name}"
        try:
            address = api.create_repo(name, repo_type=kind, private=private, exist_ok=True)
            api.upload_folder(
                repo_id=name, repo_type=kind, folder_path=folder, commit_message="Publish from pointing-zoo"
            )
        except (HTTPError, OSError, ValueError) as error:
            cause = " ".join(str(error).split())
            raise PointingZooError(
                f"cannot publish {name} (are you logged in, with `hf auth login`?): {cause}"
            ) from error
        yield str(address)
