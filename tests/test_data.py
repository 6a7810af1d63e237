import json
import shutil
from collections import Counter

import datasets
import numpy as np
import pytest

from pointing_zoo import PointingDataModule
from pointing_zoo.cli.predict import DEMO_CLIP
from pointing_zoo.data.builder import PointingFrames, from_row
from pointing_zoo.data.loading import build, load_splits
from pointing_zoo.errors import LabelError, MediaError
from pointing_zoo.features.cache import FULL_SCALE, extracted
from pointing_zoo.inference.scoring import score
from pointing_zoo.storage import cache_folder
from tests.conftest import ROOT
from tests.test_predict import END, START
from tests.videos import write


@pytest.fixture
def folder(tmp_path):
    shutil.copy(DEMO_CLIP, tmp_path / "demo.mp4")
    write(tmp_path / "empty.mp4")
    (tmp_path / "labels.csv").write_text(
        f"file,start,end,split\ndemo.mp4,{START},{END},train\nempty.mp4,,,train\n"
    )
    return tmp_path


def cached():
    return {path.name: path.stat().st_mtime_ns for path in (cache_folder() / "features").iterdir()}


def test_a_row_holds_the_labels_and_nearly_the_exact_features(folder, detector):
    demo, empty = map(from_row, build(folder)["train"])
    assert np.flatnonzero(demo.label).tolist() == list(range(round(START * 5), round(END * 5)))
    assert len(empty.label) == 10 and not empty.label.any()
    assert np.flatnonzero(abs(empty.sound).max(1) > 3000).tolist() == [5]
    landmarks, sound = extracted(DEMO_CLIP)
    exact = score(detector.network, zip(landmarks, sound / np.float32(FULL_SCALE), strict=True))
    assert abs(score(detector.network, demo.steps()) - exact).mean() < 0.01


def test_a_change_invalidates_only_what_it_touches(folder, monkeypatch):
    build(folder)
    before = cached()
    (folder / "labels.csv").write_text("file,start,end,split\ndemo.mp4,0,0.4,train\nempty.mp4,,,train\n")
    assert sum(map(bool, build(folder)["train"][0]["label"])) == 2
    assert cached() == before
    write(folder / "empty.mp4", times=np.arange(90) / 30)
    assert len(build(folder)["train"][1]["label"]) == 15
    assert len(cached().items() - before.items()) == 1
    monkeypatch.setattr("pointing_zoo.features.cache.LANDMARK_VERSION", 999)
    build(folder)
    assert len(cached().items() - before.items()) == 3


def test_shards_then_parquet_that_plain_datasets_loads(folder, tmp_path_factory, cli, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    output = tmp_path_factory.mktemp("parquet")
    assert cli("extract", folder, "--shard", "2/2").status == 0
    assert cli("extract", folder, "--output", output).status == 0
    loaded = datasets.load_dataset(str(output), cache_dir=cache_folder() / "plain")
    assert list(loaded["train"]["name"]) == ["demo.mp4", "empty.mp4"]
    batch = next(iter(PointingDataModule(loaded).train_dataloader()))
    assert sorted(batch.lengths.tolist()) == [10, 40] and batch.taught.sum() == 50


def test_labels_and_videos_that_do_not_fit_are_refused(folder):
    with pytest.raises(LabelError, match="lacks clips"):
        PointingFrames(folder, "paper")
    (folder / "labels.csv").write_text("file,start,end\nempty.mp4,1500,1900\n")
    with pytest.raises(LabelError, match="must be in seconds"):
        build(folder)
    (folder / "empty.mp4").write_text("broken")
    with pytest.raises(MediaError, match=r"empty\.mp4"):
        build(folder)


def test_the_committed_data_follows_the_protocol():
    for name in ("corpus", "paper"):
        splits = load_splits(name)
        people = [set(split["person"]) for split in splits.values()]
        assert sum(map(len, people)) == len(set.union(*people))
    sizes = {name: sorted(Counter(split["condition"]).values()) for name, split in splits.items()}
    assert sizes == {"train": [70] * 4, "validation": [10] * 4, "test": [20] * 4}
    assert sum(path.stat().st_size for path in (ROOT / "hub" / "pointing-frames").rglob("*.parquet")) < 40e6


def test_evaluate_scores_a_folder(folder, cli):
    figures = json.loads(cli("evaluate", folder, "--tolerance", "1", "--format", "json").out)
    assert figures["f1"] > 0.9
    assert (figures["clips"], figures["points_found"], figures["false_events_a_minute"]) == (2, 1, 0)
