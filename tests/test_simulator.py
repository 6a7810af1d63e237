import json
import shutil

import numpy as np
import pytest

from pointing_zoo.cli.main import main
from pointing_zoo.data.loading import load_clips
from pointing_zoo.media.video import Video
from pointing_zoo.simulation.objects import CATEGORIES
from pointing_zoo.simulation.sentences import sentence

OPTIONS = ["--paper", "--seed", "7", "--clips", "4"]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulated")
    assert main(["simulate", str(folder), *OPTIONS]) == 0
    return folder


@pytest.fixture(scope="module")
def labels(corpus):
    return [json.loads(path.read_bytes()) for path in sorted(corpus.glob("0*.json"))]


def test_the_paper_s_conditions_come_in_turn(labels):
    assert [each["condition"] for each in labels] == [
        "upright, in view",
        "upright, out of view",
        "varied, in view",
        "varied, out of view",
    ]
    for each in labels:
        assert 3 <= len(each["objects"]) <= 6
        for point in each["points"]:
            target = each["objects"][point["object"]]
            assert point["target"] == target["category"] and point["target"] in CATEGORIES
            assert point["box"] == target["boxes"][point["step"]]
            assert (point["box"] is not None) == each["condition"].endswith("in view")


def test_the_saved_camera_projects_each_object_into_its_box(labels):
    boxes = 0
    for each in labels:
        camera = each["camera"]
        for thing in (thing for thing in each["objects"] if thing["boxes"][9]):
            x, y, depth = np.array(camera["axes"]) @ np.subtract(thing["position"], camera["position"])
            pixel = np.array(camera["drift"][9]) @ [
                *(np.array([x, y]) * camera["focal"] / depth + np.divide(camera["size"], 2)),
                1,
            ]
            assert (thing["boxes"][9][:2] <= pixel).all() and (pixel <= thing["boxes"][9][2:]).all()
            boxes += 1
    assert boxes >= 4


def test_speech_is_heard_when_the_labels_say(corpus, labels):
    contrasts = []
    for number, each in enumerate(labels):
        loudness = np.array([step.sound.std() for step in Video(corpus / f"{number:05}.mp4")])
        spoken = np.array(
            [any(u["start"] < step / 5 + 0.1 < u["end"] for u in each["utterances"]) for step in range(40)]
        )
        if 0 < spoken.mean() < 1:
            contrasts.append(np.median(loudness[spoken]) / np.median(loudness[~spoken]))
    assert contrasts and min(contrasts) > 2


def test_the_landmark_models_find_the_pointing_arm(corpus):
    clips = load_clips(corpus)
    visible = np.concatenate([clip.unseen[(clip.label > 0) & ~clip.unsure] for clip in clips])
    assert len(visible) > 15 and visible.mean() < 0.4


def test_a_stopped_run_goes_on_in_shards_to_the_same_files(corpus, tmp_path, cli):
    folder = shutil.copytree(corpus, tmp_path / "again")
    for name in ("00001.json", "00002.json", "00002.mp4", "labels.csv"):
        (folder / name).unlink()
    untouched = (folder / "00000.mp4").stat().st_mtime_ns
    cli("simulate", folder, *OPTIONS, "--shard", "1/2")
    assert (folder / "00002.json").exists() and not (folder / "00001.json").exists()
    cli("simulate", folder, *OPTIONS, "--shard", "2/2", "--threads", "1")
    assert all((folder / path.name).read_bytes() == path.read_bytes() for path in corpus.iterdir())
    assert (folder / "00000.mp4").stat().st_mtime_ns == untouched


def test_a_folder_in_use_is_refused(corpus, tmp_path, cli):
    assert "other settings" in cli("simulate", corpus, "--seed", "8").errors[0]
    (tmp_path / "labels.csv").write_text("mine")
    assert "other files" in cli("simulate", tmp_path).errors[0]
    assert (tmp_path / "labels.csv").read_text() == "mine"


def test_no_sentence_is_in_two_splits():
    rng, kinds = np.random.default_rng(0), ("instruction", "chat", "groan")
    train, test = (
        {sentence(rng, kind, split, "cup") for kind in kinds for _ in range(500)}
        for split in ("train", "test")
    )
    assert len(test) > 20 and not train & test
