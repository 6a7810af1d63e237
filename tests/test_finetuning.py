"""Follows docs/own-recordings.md on copies of the demo clip."""

import re
import shlex

import cv2
import numpy as np
import pytest

from pointing_zoo import PointingFrameModel, PointingZooError
from pointing_zoo.cli.predict import DEMO_CLIP
from pointing_zoo.data.splits import rotations
from pointing_zoo.labels.folder import Labels
from tests.conftest import ROOT
from tests.hub_server import serving
from tests.test_predict import END, START, rewritten

COPIES = {
    "a": lambda image: image,
    "b": np.fliplr,
    "c": lambda image: cv2.resize(image, None, fx=0.75, fy=0.75),
}


@pytest.fixture(scope="module")
def recordings(tmp_path_factory, demo_pictures):
    folder = tmp_path_factory.mktemp("lab") / "recordings"
    folder.mkdir()
    for name, change in COPIES.items():
        rewritten(folder / f"{name} <b>.mp4", demo_pictures, change)
    return folder


def labelled(path, start, end):
    path.write_text("file,start,end\n" + "".join(f"{name} <b>.mp4,{start},{end}\n" for name in COPIES))
    return path


def test_the_guide_s_commands_lead_to_a_published_model(recordings, cli, monkeypatch, tmp_path):
    monkeypatch.chdir(recordings.parent)
    guide = (ROOT / "docs" / "own-recordings.md").read_text("utf-8")
    commands = re.findall(r"^pointing-zoo (.*)", guide, re.MULTILINE)
    outputs = {command.split()[0]: cli(*shlex.split(command)) for command in commands}
    assert list(outputs) == ["predict", "check", "finetune", "evaluate"]
    assert not any(run.status for run in outputs.values())
    assert "3 labelled videos" in outputs["check"].out
    # Its own suggestions, uncorrected, leave the model nothing to learn.
    assert "did not beat" in outputs["finetune"].out
    shipped = (ROOT / "hub" / "mel-transformer" / "model.safetensors").read_bytes()
    assert "--overwrite" in cli(*shlex.split(commands[2])).errors[0]
    with serving(recordings.parent) as hub:
        done = hub.python("-c", re.findall(r"```python\n(.*?)```", guide, re.DOTALL)[0])
        assert done.returncode == 0, done.stderr
        assert hub.repos["models/my-lab/pointing"]["model.safetensors"] == shipped


def test_another_convention_is_learnt_with_added_speech(recordings, tmp_path):
    labels = labelled(tmp_path / "phrases.csv", START - 0.8, END + 0.8)
    model = PointingFrameModel.from_pretrained("silent-transformer")
    report = model.finetune(recordings, speech="mfcc", labels=labels)
    assert report.tuning.after["f1"] > report.tuning.before["f1"] + 0.1
    model.save_pretrained(tmp_path / "tuned")
    tuned = PointingFrameModel.from_pretrained(tmp_path / "tuned")
    [event] = tuned.predict(DEMO_CLIP).events
    assert tuned.config.speech == "mfcc" and event.end - event.start > END - START + 1
    assert "Fine-tuned for" in (tmp_path / "tuned" / "README.md").read_text("utf-8")


def test_too_few_recordings_are_refused(recordings, tmp_path):
    (tmp_path / "one.csv").write_text("file,start,end\na <b>.mp4,1,2\nb <b>.mp4,,\nc <b>.mp4,,\n")
    with pytest.raises(PointingZooError, match="three recordings with pointing"):
        PointingFrameModel().finetune(recordings, labels=tmp_path / "one.csv")


def test_cross_validation_tests_each_person_once_and_never_trains_on_them():
    recordings = [Labels(None, f"{n}.mp4", f"p{n % 7}", [{}] * (n % 3)) for n in range(30)]
    tested = []
    for splits in rotations(recordings, 4):
        people = [{each.person for each in split} for split in splits.values()]
        assert sum(map(len, people)) == len(set.union(*people)) == 7
        tested += [each.name for each in splits["test"]]
    assert sorted(tested) == sorted(each.name for each in recordings)


def test_the_report_stands_alone_and_keeps_names_as_text(recordings, tmp_path, cli):
    arguments = [
        "evaluate",
        recordings,
        "--labels",
        labelled(tmp_path / "wrong.csv", 0, 0.6),
        "--report",
        tmp_path / "page.html",
    ]
    assert cli(*arguments).status == 0
    page = (tmp_path / "page.html").read_text("utf-8")
    assert page.count("<b>Missed</b>") == page.count("<b>False</b>") == page.count("<svg") == 3
    assert "a &lt;b&gt;.mp4" in page and "<b>.mp4" not in page
    assert {source[:5] for source in re.findall(r'(?:src|href)="([^"]*)"', page)} == {"data:"}
    assert "--overwrite" in cli(*arguments).errors[0]


def test_an_interrupted_save_leaves_the_old_model_whole(tmp_path, monkeypatch):
    PointingFrameModel.from_pretrained("mel-transformer").save_pretrained(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    def full_disk(path, content):
        with path.open("wb") as file:
            file.write(content[:100])
        raise OSError("No space left on device")

    monkeypatch.setattr("pathlib.Path.write_bytes", full_disk)
    with pytest.raises(OSError, match="No space"):
        PointingFrameModel().save_pretrained(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
