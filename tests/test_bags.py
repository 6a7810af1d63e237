import json

import numpy as np
import pytest

from pointing_zoo.errors import MediaError
from pointing_zoo.media.opening import open_recording
from tests.bags import write_bag
from tests.test_predict import END, START

FORMS = {
    "raw.bag": {},
    "jpeg and mp3.bag": {"encoding": "jpeg", "sound": "mp3"},
    "bayer.bag": {"encoding": "bayer_rggb8", "sound": "unstamped"},
    "camera with its own clock.bag": {"skew": -1000, "sound": "unstamped"},
    "sqlite": {"encoding": "mono8"},
    "mcap": {"encoding": "png", "mcap": True},
    "with depth": {"cameras": ("/camera/depth/image", "/camera/color/image")},
}


@pytest.mark.parametrize("name", FORMS)
def test_flash_and_beep_land_on_the_same_step(tmp_path, name):
    images, sounds = map(
        np.array, zip(*open_recording(write_bag(tmp_path / name, **FORMS[name])), strict=True)
    )
    assert images.shape == (10, 48, 64, 3) and (images[:, 4, 4] > 220).all()
    assert np.flatnonzero(images[:, 30, 40, 0] > 100).tolist() == [5]
    assert sounds.std(1).argmax() == 5 and abs(sounds).max() == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("encoding", ["rgb8", "bgr8", "png"])
def test_colours_come_out_as_rgb(tmp_path, encoding):
    image = np.random.default_rng(0).integers(0, 256, (7, 9, 3), np.uint8)
    [step] = open_recording(write_bag(tmp_path / "one.bag", [image], encoding))
    assert np.array_equal(step.image, image)


def test_a_bag_goes_wherever_a_video_does(tmp_path, cli, demo_pictures):
    bag = write_bag(tmp_path / "kitchen", demo_pictures[:25], "jpeg")
    (tmp_path / "labels.csv").write_text(f"file,start,end\nkitchen,{START},{END}\n")
    run = cli("predict", tmp_path, "--format", "jsonl", "--plot", "--overlay", "--output", tmp_path / ".out")
    assert json.loads(run.out)["file"] == str(bag) and len(list((tmp_path / ".out").iterdir())) == 2
    assert json.loads(cli("evaluate", tmp_path, "--format", "json").out)["f1"] > 0.85
    assert cli("stream", next(bag.glob("*.db3"))).out.splitlines()[1].startswith(f"end    from {START}")


def test_two_cameras_need_a_choice(tmp_path, monkeypatch):
    bag = write_bag(tmp_path / "two.bag", cameras=("/head/image", "/hand/image"))
    with pytest.raises(MediaError, match="POINTING_ZOO_TOPICS to one of /hand/image, /head/image"):
        list(open_recording(bag))
    monkeypatch.setenv("POINTING_ZOO_TOPICS", "/head/image")
    assert len(list(open_recording(bag))) == 10


@pytest.mark.parametrize("name", ["cut.bag", "sqlite", "mcap"])
def test_a_cut_bag_gets_one_line(tmp_path, cli, name):
    bag = write_bag(tmp_path / name, mcap=name == "mcap")
    path = max(bag.iterdir(), key=lambda each: each.stat().st_size) if bag.is_dir() else bag
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    [error] = cli("predict", bag).errors
    assert f"{name}: not a readable bag" in error
