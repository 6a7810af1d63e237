"""Where cached files live, and how any file is written."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from pointing_zoo.errors import FileInTheWayError, PointingZooError

TEXT_MEGABYTES, SETTINGS_MEGABYTES = 50, 1


def cache_folder() -> Path:
    return Path(os.environ.get("POINTING_ZOO_CACHE") or platformdirs.user_cache_dir("pointing-zoo"))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary path that becomes `path` only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        yield partial
        with partial.open("rb+") as file:  # or a power cut could leave neither the old file nor the new
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def refuse_to_replace(path: Path, overwrite: bool) -> None:
    if path.exists() and not overwrite:
        raise FileInTheWayError(f"{path} is already there; pass --overwrite to replace it")


def refuse_over(path: Path, megabytes: int, error: type[PointingZooError] = PointingZooError) -> None:
    if path.stat().st_size > megabytes * 10**6:
        raise error(f"{path} is over the limit of {megabytes} MB")


def bundled(name: str) -> Path:
    """A folder that ships with the code: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
