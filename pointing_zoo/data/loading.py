"""From what a user names as data to splits of rows, and back to Parquet."""

from pathlib import Path

import datasets
from datasets import DatasetDict

from pointing_zoo.data.builder import SCHEMA, PointingFrames, from_row
from pointing_zoo.data.clips import Clip, make_clips
from pointing_zoo.data.sources import FOLDER, SCENES, SIMULATED, parquet_folder, video_folder
from pointing_zoo.data.splits import SPLITS, split_labels
from pointing_zoo.errors import LabelError
from pointing_zoo.labels.choice import AUTOMATIC, LabelChoice
from pointing_zoo.labels.folder import read_folder
from pointing_zoo.storage import cache_folder, replacing


def load_splits(source: str | Path) -> DatasetDict:
    """`source` is "corpus", "paper", a folder of Parquet files, or one of videos and labels."""
    folder = parquet_folder(str(source)) if source in SIMULATED else Path(source)
    if not (files := parquet_files(folder)):
        if source in SIMULATED:
            raise LabelError(f"the {source} data set is not here yet; `pointing-zoo fit` makes it")
        return build(video_folder(SCENES) if source == SCENES else folder)
    # `load_dataset` would report each use to a server of Hugging Face's.
    splits = DatasetDict.from_parquet(files, cache_dir=str(cache_folder() / "datasets"))
    if any(split.features != SCHEMA for split in splits.values()):
        raise LabelError(f"{folder} holds Parquet files of another schema")
    return splits


def parquet_files(folder: Path) -> dict[str, str]:
    return {split: str(path) for split in SPLITS if (path := folder / f"{split}.parquet").is_file()}


def build(videos: Path, config_name: str = FOLDER, choice: LabelChoice = AUTOMATIC) -> DatasetDict:
    builder = PointingFrames(videos, config_name, choice)
    try:
        builder.download_and_prepare()
    except datasets.exceptions.DatasetGenerationError as error:
        raise error.__cause__ or error from None  # the cause names the file
    return builder.as_dataset()


def save_parquet(splits: DatasetDict, folder: Path) -> None:
    # The training split comes last, so that its presence marks a whole data set.
    for name in reversed(SPLITS):
        if name in splits:
            with replacing(folder / f"{name}.parquet") as partial:
                splits[name].to_parquet(partial)
        else:
            (folder / f"{name}.parquet").unlink(missing_ok=True)


def load_clips(source: str | Path, split: str | None = None, choice: LabelChoice = AUTOMATIC) -> list[Clip]:
    """Clips to score: by default the test split if the data names one, and otherwise all of them.

    Videos are scored on their exact features, as `predict` sees them, not on packed ones.
    """
    if source in SIMULATED or parquet_files(Path(source)):
        clips = [from_row(row) for row in load_splits(source).get(split or "test", [])]
    else:
        clips = video_clips(source, split, choice)
    if not clips:
        raise LabelError(f"{source} has no clips in its {split or 'test'} split")
    return clips


def video_clips(
    source: str | Path,
    split: str | None,
    choice: LabelChoice = AUTOMATIC,
    conditions: list[str] | None = None,
    limit: int | None = None,
) -> list[Clip]:
    if source in SIMULATED:
        raise LabelError(f"the {source} data set has no pictures; a scene stream needs {SCENES} or a folder")
    if source == SCENES and not (video_folder(SCENES) / "labels.csv").exists():
        raise LabelError(f"the {SCENES} data set is not here yet; `pointing-zoo fit` makes it")
    labels = read_folder(video_folder(SCENES) if source == SCENES else Path(source), choice)
    if split or any(each.split == "test" for each in labels):
        labels = split_labels(labels).get(split or "test", [])
    return list(
        make_clips([each for each in labels if not conditions or each.condition in conditions][:limit])
    )
