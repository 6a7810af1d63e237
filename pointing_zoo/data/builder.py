"""The data set as a Hugging Face `datasets` builder. docs/data.md has the schema."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import datasets
import numpy as np
from datasets import Features, List, Value

from pointing_zoo.data.clips import Clip, make_clips
from pointing_zoo.data.packing import pack_landmarks, pack_sound, unpack_landmarks, unpack_sound
from pointing_zoo.data.sources import FOLDER, SIMULATED
from pointing_zoo.data.splits import split_labels
from pointing_zoo.features.cache import fingerprint
from pointing_zoo.labels.choice import AUTOMATIC, LabelChoice
from pointing_zoo.labels.folder import Labels, read_folder
from pointing_zoo.storage import cache_folder

ABOUT = ("name", "person", "condition", "transcript")
POINT = {
    "start": Value("float64"),
    "end": Value("float64"),
    "arm": Value("string"),
    "target": Value("string"),
    "step": Value("int32"),
    "box": List(Value("float32")),
    "centre": List(Value("float32")),
}
SCHEMA = Features(
    {
        **{name: Value("string") for name in ABOUT},
        "points": List(POINT),
        "label": List(Value("int8")),
        "unsure": List(Value("bool")),
        "unseen": List(Value("bool")),
        "landmarks": Value("binary"),
        "sound": Value("binary"),
    }
)


class PointingFrames(datasets.GeneratorBasedBuilder):
    """Reads the videos and labels in `data_dir`: a user's, or those that the simulator wrote."""

    VERSION = datasets.Version("1.0.0")
    BUILDER_CONFIGS = [  # noqa: RUF012 (the base class's convention)
        datasets.BuilderConfig(FOLDER, description="A folder of videos and label files"),
        *(datasets.BuilderConfig(name, description=corpus.about) for name, corpus in SIMULATED.items()),
    ]
    DEFAULT_CONFIG_NAME = FOLDER
    DEFAULT_WRITER_BATCH_SIZE = 100

    def __init__(
        self, data_dir: str | Path, config_name: str = FOLDER, choice: LabelChoice = AUTOMATIC, **options: Any
    ) -> None:
        folder = Path(data_dir).resolve()
        labels = read_folder(folder, choice)
        self.splits = split_labels(
            SIMULATED[config_name].among(labels) if config_name in SIMULATED else labels
        )
        # The library's cache key ignores what files hold.
        content = repr(self.splits) + "".join(fingerprint(each.video) for each in labels)
        options.setdefault("cache_dir", str(cache_folder() / "datasets"))
        digest = hashlib.sha256(content.encode(errors="backslashreplace")).hexdigest()[:16]
        super().__init__(config_name=config_name, data_dir=str(folder), hash=digest, **options)

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo("When people point, as landmarks and sound at 5 Hz", features=SCHEMA)

    def _split_generators(self, dl_manager: datasets.DownloadManager) -> list[datasets.SplitGenerator]:
        return [datasets.SplitGenerator(name, {"labels": labels}) for name, labels in self.splits.items()]

    def _generate_examples(self, labels: list[Labels]) -> Iterator[tuple[int, dict[str, Any]]]:
        yield from enumerate(map(to_row, make_clips(labels)))


def to_row(clip: Clip) -> dict[str, Any]:
    return {
        **{name: getattr(clip, name) for name in (*ABOUT, "label", "unsure", "unseen")},
        "points": [{name: point.get(name) for name in POINT} for point in clip.points],
        "landmarks": pack_landmarks(clip.landmarks),
        "sound": pack_sound(clip.sound),
    }


def from_row(row: dict[str, Any], with_sound: bool = True) -> Clip:
    steps = len(row["label"])
    return Clip(
        **{name: row[name] for name in (*ABOUT, "points")},
        landmarks=unpack_landmarks(row["landmarks"], steps),
        sound=unpack_sound(row["sound"], steps) if with_sound else np.zeros((steps, 1), np.int16),
        label=np.array(row["label"], np.int8),
        unsure=np.array(row["unsure"], bool),
        unseen=np.array(row["unseen"], bool),
    )
