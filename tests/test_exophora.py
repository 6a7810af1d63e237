import json

import numpy as np
import pytest

from pointing_zoo.features.landmarks import WRIST
from pointing_zoo.robot.depth import Intrinsics, body_cues
from pointing_zoo.robot.exophora import Cues, MappedObject, resolve
from tests.conftest import SHARED, needs_real_clips

# The speaker stands at the origin and points along x. The robot is 2 m to their left.
CUES = {"eye": [0, 0, 1.5], "wrist": [0.5, 0, 1.5], "robot": [0, 2, 0]}
SHOULDERS = {"left_shoulder": [0, 0.2, 1.3], "right_shoulder": [0, -0.2, 1.3]}
THINGS = [
    {"id": "near cup", "position": [0.8, 0, 1], "scores": {"cup": 0.9, "stuffed toy": 0.0}},
    {"id": "robot's cup", "position": [0.3, 2, 0.5], "scores": {"cup": 0.9}},
    {"id": "far cup", "position": [6, 0, 1], "scores": {"cup": 0.9}},
    {"id": "bear", "position": [-3, 0, 1], "scores": {"cup": 0.01, "stuffed toy": 0.8}},
]
TRIALS = [
    (CUES | {"demonstrative": "ko"}, "near cup"),
    (CUES | {"demonstrative": "So", "category": "Cup"}, "robot's cup"),
    (CUES | {"instruction": "あのコップを取って"}, "far cup"),
    (CUES | {"instruction": "ぬいぐるみを取って"}, "bear"),
    (CUES | SHOULDERS | {"wrist": None, "demonstrative": "a", "category": "cup"}, "far cup"),
    (SHOULDERS | {"eye": [None] * 3, "demonstrative": "ko"}, "near cup"),
    (CUES | {"wrist": [-0.5, 0, 1.5], "demonstrative": None, "category": None}, "bear"),
]


def resolved(cli, folder, lines, objects=THINGS, *more):
    (folder / "objects.json").write_text(json.dumps(objects), "utf-8-sig")
    (folder / "trials.jsonl").write_text("\n\n".join(lines), "utf-16")
    run = cli(
        "resolve", folder / "trials.jsonl", "--objects", folder / "objects.json", "--format", "jsonl", *more
    )
    return run, [json.loads(line) for line in run.out.splitlines()]


def test_each_cue_picks_its_object(cli, tmp_path):
    run, lines = resolved(
        cli, tmp_path, [json.dumps(trial) for trial, _ in TRIALS], THINGS, "--plot", tmp_path
    )
    assert [line["ranking"][0] for line in lines] == [best for _, best in TRIALS]
    assert all(sum(line["probability"]) == pytest.approx(1) for line in lines)
    assert run.status == 0 and len(list(tmp_path.glob("*.png"))) == len(TRIALS)


def test_english_that_is_either_near_the_robot_or_far():
    objects = [MappedObject(**each) for each in THINGS]
    ranking = resolve(
        objects,
        Cues(
            *map(np.array, (CUES["eye"], CUES["wrist"])), robot=np.array(CUES["robot"]), demonstrative="that"
        ),
    )
    assert {each.id for each in ranking.objects[:2]} == {"far cup", "robot's cup"}
    assert resolve(objects, Cues()).probability == pytest.approx([0.25] * 4)


def test_a_bad_trial_keeps_its_line_and_the_rest_go_on(cli, tmp_path):
    lines = [
        "{",
        '{"eye": [1, 2]}',
        '{"category": "piano"}',
        '{"demonstrative": "do"}',
        '{"category": "cup"}',
    ]
    run, found = resolved(cli, tmp_path, lines)
    assert run.status == 1 and [len(line["ranking"]) for line in found] == [0, 0, 0, 0, 4]
    for error, message in zip(
        run.errors, ("line 1: each", "three numbers", "stuffed toy", "ko, so"), strict=True
    ):
        assert message in error
    assert "same id" in resolved(cli, tmp_path, lines, THINGS * 2)[0].errors[0]


@needs_real_clips
def test_the_authors_trials(cli, tmp_path):
    trials = [json.loads(line) for line in (SHARED / "exophora" / "trials.jsonl").read_text().splitlines()]
    objects = json.loads((SHARED / "exophora" / "objects.json").read_bytes())
    for missing, wanted in (({}, 40), ({"demonstrative": None}, 34), ({"category": None}, 21)):
        _, lines = resolved(cli, tmp_path, [json.dumps(each | missing) for each in trials], objects)
        assert (
            sum(line["ranking"][0] == each["target"] for line, each in zip(lines, trials, strict=True))
            == wanted
        )


def test_depth_gives_the_eye_and_wrist_in_the_map(demo_result):
    body = demo_result.tracks.body(0, demo_result.events[0].peak_step)
    (width, height), (x, y) = body.size.astype(int), body.body_pixels[WRIST + 1]
    camera, depth = (
        Intrinsics(500, 500, width / 2, height / 2),
        np.full((height // 2, width // 2), 2000, np.uint16),
    )
    hand = np.s_[int(y / 2) - 9 : int(y / 2) + 9, int(x / 2) - 9 : int(x / 2) + 9]
    depth[hand] = 1600
    cues = body_cues(body, "right", depth, camera)
    assert cues.eye[0] == 2
    assert cues.wrist == pytest.approx([1.6, (width / 2 - x) * 1.6 / 500, (height / 2 - y) * 1.6 / 500])
    metres, moved = np.where(depth == 1600, 5.0, 2.0), np.eye(4)  # the wall shows where the wrist is
    moved[:3, 3] = 7, 8, 1.2
    cues = body_cues(body, "right", metres, camera, moved)
    assert cues.wrist is None and cues.robot.tolist() == [7, 8, 0] and cues.eye[2] == pytest.approx(3.2)
