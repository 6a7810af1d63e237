"""Checks on other people's clips, which are not in the repository."""

import json
import re
import subprocess
import sys

import pytest

from tests.conftest import SHARED, needs_real_clips

pytestmark = needs_real_clips


def test_the_point_is_found_and_the_stretch_is_not(detector):
    [event] = detector.predict(SHARED / "real" / "paper" / "other_action_except_pointing.mp4").events
    assert (event.start, event.end) == pytest.approx((6.2, 7.8), abs=0.41)


def test_evaluate_agrees_with_the_outside_scorer(cli, tmp_path):
    real = SHARED / "real"
    for name in ("labels.csv", "sources.csv"):
        header, *rows = (real / name).read_text().splitlines()
        (tmp_path / name).write_text("\n".join([header, *(row for row in rows if row.startswith("table/"))]))
    (tmp_path / "table").mkdir()
    for clip in (real / "table").iterdir():
        (tmp_path / "table" / clip.name).symlink_to(clip)
    (tmp_path / "found.jsonl").write_text(cli("predict", tmp_path, "--format", "jsonl").out)
    command = [
        sys.executable,
        SHARED / "tools" / "score.py",
        tmp_path / "labels.csv",
        tmp_path / "found.jsonl",
    ]
    theirs = re.findall(r"F1 (\S+) \(strict (\S+)\)", subprocess.check_output(command, text=True))[-1]
    for tolerance, expected in zip((1, 0), theirs, strict=True):
        ours = json.loads(cli("evaluate", tmp_path, "--tolerance", tolerance, "--format", "json").out)
        assert f"{ours['f1']:.3f}" == expected
