import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from huggingface_hub import ModelCard

from pointing_zoo import Detector, PointingFrameModel, PointingZooError
from pointing_zoo.cli.predict import DEMO_CLIP
from pointing_zoo.features.cache import FULL_SCALE, extracted
from pointing_zoo.inference.scoring import score
from pointing_zoo.models.zoo import bundled_checkpoints
from tests.conftest import ROOT

GESTURE_ZOO = ["silent-transformer"] + [
    f"{speech}-{head}" for speech in ("segment", "mfcc", "mel") for head in ("transformer", "bilstm")
]
ZOO = [*GESTURE_ZOO, "grounded-mel-transformer"]
REFERENCE = Path(__file__).with_name("reference.json")  # written by benchmarks/score_zoo.py


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(bundled_checkpoints()["mel-transformer"], tmp_path / "model")


@pytest.mark.parametrize("name", GESTURE_ZOO)
def test_each_checkpoint_gives_its_reference_output(name):
    landmarks, sound = extracted(DEMO_CLIP)
    for source in (name, ROOT / "hub" / name):
        network = Detector.from_pretrained(source).network
        probabilities = score(network, zip(landmarks, sound / np.float32(FULL_SCALE), strict=True))
        np.testing.assert_allclose(
            probabilities.max((0, 1)), json.loads(REFERENCE.read_bytes())[name], atol=0.05
        )
    assert (ROOT / "recipes" / f"{name}.yaml").is_file()
    assert (ROOT / "hub" / name / "model.safetensors").stat().st_size < 5e6


def test_models_lists_the_zoo_with_size_and_scores(cli):
    rows = [line.split() for line in cli("models").out.splitlines()[1:]]
    assert sorted(row[0] for row in rows) == sorted(ZOO)
    assert all(row[2] == "MB" and 0.5 < float(row[3]) < 1 and 0.5 < float(row[4]) < 1 for row in rows)


def test_saving_keeps_weights_and_card_until_the_weights_change(tmp_path, copy):
    model = PointingFrameModel.from_pretrained(copy)
    model.save_pretrained(tmp_path / "again")
    for name in ("model.safetensors", "config.json", "README.md"):
        assert (tmp_path / "again" / name).read_bytes() == (copy / name).read_bytes()
    assert ModelCard.load(copy / "README.md").data.library_name == "pointing-zoo"
    with torch.no_grad():
        next(model.parameters()).mul_(2)
    model.save_pretrained(copy)
    assert "have not been scored" in (copy / "README.md").read_text("utf-8")


def test_somebody_s_own_readme_is_not_replaced(tmp_path):
    (tmp_path / "README.md").write_text("My notes")
    PointingFrameModel().save_pretrained(tmp_path)
    assert (tmp_path / "README.md").read_text() == "My notes"
    assert not PointingFrameModel.from_pretrained(tmp_path).listens


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "upgrade"),
        ({"width": 64}, "do not fit"),
        ({"speech": "none"}, "do not fit"),
        ({"layers": 3}, "do not fit"),
        ({"speech": "words"}, "segment, mfcc, mel"),
        ({"threshold": "high"}, "from 0 to 1"),
        ({"colour": 1}, "colour"),
    ],
)
def test_a_config_that_does_not_fit_is_refused(copy, change, message):
    (copy / "config.json").write_text(json.dumps(json.loads((copy / "config.json").read_bytes()) | change))
    with pytest.raises(PointingZooError, match=message):
        PointingFrameModel.from_pretrained(copy)


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("model.safetensors", lambda content: content[:-100], "damaged"),
        ("model.safetensors", lambda content: content[:-100] + bytes(100), "damaged"),
        ("config.json", lambda content: content[:50], "not valid JSON"),
        ("config.json", lambda content: b"[]", "not that of"),
    ],
)
def test_a_damaged_file_is_refused(copy, name, damage, message):
    (copy / name).write_bytes(damage((copy / name).read_bytes()))
    with pytest.raises(PointingZooError, match=message):
        Detector.from_pretrained(copy)


def test_a_mistyped_path_is_not_taken_for_a_hub_id(copy, monkeypatch):
    monkeypatch.chdir(copy.parent)
    with pytest.raises(PointingZooError, match=r"neither a folder nor.*mel-transformer"):
        Detector.from_pretrained("model/missing")
    with pytest.raises(PointingZooError, match="not a checkpoint"):
        Detector.from_pretrained(".")
