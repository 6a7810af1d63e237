import csv
import json
import shutil
import subprocess
import sys

import av
import cv2
import numpy as np
import pytest

from pointing_zoo import PointingFrameModel
from pointing_zoo.cli.predict import DEMO_CLIP
from pointing_zoo.media.video import Video
from tests.videos import write

# The simulator's own labels for the demo clip.
START, END, ARM, TARGET = 1.6, 4.0, "right", (240.3, 256.7)


def assert_the_point(events, arm=ARM):
    [event] = events
    assert (event.start, event.end) == pytest.approx((START, END), abs=0.41)
    assert event.arm == arm


def rewritten(path, pictures, change=lambda image: image, **form):
    times = np.arange(len(pictures)) / 5
    return write(
        path, lambda time: np.ascontiguousarray(change(pictures[round(time * 5)])), times, audio=None, **form
    )


def test_the_point_is_found_and_its_ray_meets_the_target(demo_result):
    assert_the_point(demo_result.events)
    ray = demo_result.events[0].ray
    wanted = np.subtract(TARGET, ray.origin)
    along = wanted @ ray.direction
    assert along > 0 and np.linalg.norm(wanted - np.multiply(along, ray.direction)) < 20  # pixels
    assert demo_result.person_seen == 1


def test_the_lightning_model_and_any_thread_count_agree(demo_result):
    model = PointingFrameModel.from_pretrained("mel-transformer").train()
    for threads in (1, 4):
        assert model.predict(DEMO_CLIP, threads=threads).to_dict() == demo_result.to_dict()


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"rotation": -90},
        {"codec": "libx265", "pixels": "yuv420p10le"},
        {"codec": "png", "pixels": "gray"},
        {"change": lambda image: cv2.resize(image, None, fx=3, fy=3)},
    ],
)
def test_a_muted_copy_in_another_form_has_the_same_event(tmp_path, detector, demo_pictures, form):
    assert_the_point(detector.predict(rewritten(tmp_path / "clip.mov", demo_pictures, **form)).events)


def test_a_mirror_swaps_the_arm_and_the_ray(tmp_path, detector, demo_pictures, demo_result):
    events = detector.predict(rewritten(tmp_path / "clip.mp4", demo_pictures, np.fliplr)).events
    assert_the_point(events, {"left": "right", "right": "left"}[ARM])
    assert events[0].ray.direction[0] == pytest.approx(-demo_result.events[0].ray.direction[0], abs=0.1)


def test_an_empty_room_has_no_events(tmp_path, detector):
    result = detector.predict(write(tmp_path / "empty.mp4"), threshold=0.01)
    assert (result.events, result.person_seen, len(result.pointing)) == ([], 0, 10)


def test_the_formats_tell_the_same_event(cli, demo_result):
    [event] = demo_result.events
    assert f"{event.start:9.1f}{event.end:9.1f}" in cli("demo").out
    line = json.loads(cli("demo", "--format", "jsonl").out)
    assert np.flatnonzero(line["pointing"]).tolist() == list(
        range(round(event.start * 5), round(event.end * 5))
    )
    assert (line["rate"], len(line["probability"]), line["events"][0]["arm"]) == (5, 40, ARM)
    [row] = csv.DictReader(cli("demo", "--format", "csv").out.splitlines())
    assert (float(row["peak"]), float(row["origin_x"])) == (event.peak, event.ray.origin[0])
    assert "no points" in cli("demo", "--min-duration", "7").out


def test_a_batch_goes_on_past_bad_files(cli, tmp_path):
    for folder in ("a", "b", "none"):
        (tmp_path / folder).mkdir()
    for name in ("a/clip.MP4", "b/clip.mp4"):
        write(tmp_path / name, container="mp4")
    for name in ("a/bad.mp4", "a/._clip.MP4", "a/notes.txt"):
        (tmp_path / name).write_text("text")
    run = cli(
        "predict",
        tmp_path / "a",
        tmp_path / "none",
        tmp_path / "b" / "*.mp4",
        "--format",
        "jsonl",
        "--plot",
        "--output",
        tmp_path / "a",
    )
    assert [json.loads(line)["file"] for line in run.out.splitlines()] == [
        str(tmp_path / name) for name in ("a/clip.MP4", "b/clip.mp4")
    ]
    assert run.status == 1
    assert len(run.errors) == 2 and "bad.mp4: not a readable" in run.errors[0] and "no video" in run.errors[1]
    assert {path.parent.name for path in tmp_path.glob("a/*/*.pointing.png")} == {"a", "b"}


def test_a_cut_file_gives_what_was_read_and_fails(cli, tmp_path, demo_pictures):
    path = rewritten(tmp_path / "cut.mkv", demo_pictures)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    run = cli("predict", path, "--format", "jsonl")
    assert (
        run.status == 1 and "cut off" in json.loads(run.out)["incomplete"] and "incomplete" in run.errors[0]
    )


def test_a_name_like_a_formula_stays_text(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "=1+1.mp4")
    assert cli("predict", "=1+1.mp4", "--format", "csv").out.splitlines()[1].startswith("./=1+1.mp4,,")


def test_the_overlay_shows_the_ray_only_during_the_point(cli, tmp_path, demo_result):
    shutil.copy(DEMO_CLIP, tmp_path / "台所 $1$.mp4")
    assert cli("predict", tmp_path, "--overlay", "--plot", "--output", tmp_path).status == 0
    overlay = tmp_path / "台所 $1$.mp4.pointing.mp4"
    red = np.array(
        [(abs(step.image - np.array([255, 70, 50])).max(-1) < 45).sum() for step in Video(overlay)]
    )
    assert ((red > red.min() + 60) == demo_result.pointing).all()
    with av.open(str(overlay)) as written:
        assert written.streams.audio
    assert cv2.imdecode(np.fromfile(overlay.with_suffix(".png"), np.uint8), 1).shape == (620, 1000, 3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--threshold", "2"), "from 0 to 1"),
        (("--model", "mel"), "mel-transformer"),
        (("--device", "abacus"), "abacus"),
    ],
)
def test_bad_settings_get_one_line(cli, arguments, message):
    run = cli("demo", *arguments)
    assert run.status == 1 and len(run.errors) == 1 and message in run.errors[0]


@pytest.mark.parametrize(
    ("command", "heavy"), [("--help", "torch"), ("models", "torch"), ("demo", "lightning")]
)
def test_commands_import_only_what_they_need(command, heavy):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "pointing_zoo", command],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "argparse" in imported and heavy not in imported
