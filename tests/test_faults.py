"""What a machine may do to a command: no network, no room, a rival, a kill."""

import os
import random
import subprocess
import sys

import pytest

from pointing_zoo.cli.predict import DEMO_CLIP
from pointing_zoo.errors import MediaError
from pointing_zoo.features.pretrained import model_folder
from pointing_zoo.media.opening import open_recording
from tests.bags import write_bag
from tests.videos import write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's limits and signals")

NO_NETWORK = """
def audit(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
        os._exit(77)
sys.addaudithook(audit)
"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
KILLED_IN_A_WRITE = (
    "sys.addaudithook(lambda event, paths: event == 'os.rename' and '/.' in str(paths[0]) and os._exit(9))"
)


def started(setup, *commands, **environment):
    runs = f"sys.exit(max(map(main, {[list(map(str, each)) for each in commands]!r})))"
    code = f"import os, sys\nfrom pointing_zoo.cli.main import main\n{setup}\n{runs}"
    options = {
        "env": os.environ | environment,
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.PIPE,
        "text": True,
    }
    return subprocess.Popen([sys.executable, "-B", "-c", code], **options)


def finished(process):
    errors = process.communicate(timeout=300)[1]
    assert "Traceback" not in errors, errors
    return process.returncode, errors


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "videos").mkdir()
    write(folder / "clip.mp4")
    (folder / "labels.csv").write_text("file,start,end\nclip.mp4,1,1.4\n")
    return folder


def test_no_command_opens_a_connection_once_its_models_are_cached(folder, tmp_path):
    for name in (
        "openai/whisper-base",
        "google/owlvit-base-patch32",
        "timm/resnet18.a1_in1k",
        "google-bert/bert-base-multilingual-cased",
    ):
        model_folder(name)
    commands = [
        ["demo", "--objects", "--model", "grounded-mel-transformer", "--plot", "--output", tmp_path],
        ["stream", folder / "clip.mp4"],
        ["extract", folder, "--output", tmp_path / "parquet"],
        [
            "fit",
            "--config",
            "mel-transformer",
            "--data.source",
            tmp_path / "parquet",
            "--trainer.max_epochs",
            1,
            "--output",
            tmp_path / "run",
        ],
        ["plan", "本を取って"],
    ]
    status, errors = finished(started(NO_NETWORK, *commands))
    assert status == 0, errors
    assert (
        finished(
            started(
                NO_NETWORK,
                ["stream", folder / "clip.mp4"],
                ["demo", "--model", "lab/model"],
                HF_ENDPOINT="http://127.0.0.1:9",
            )
        )[0]
        == 77
    )


@pytest.mark.parametrize("fault", [FULL_DISK, KILLED_IN_A_WRITE])
def test_a_failed_write_leaves_the_old_file_and_a_usable_cache(fault, folder, tmp_path, cli, monkeypatch):
    monkeypatch.setenv("POINTING_ZOO_CACHE", str(tmp_path / "cache"))
    (old := tmp_path / "demo.mp4.pointing.mp4").write_text("the old one")
    runs = [
        started(fault, command)
        for command in (["demo", "--overlay", "--output", tmp_path], ["evaluate", folder])
    ]
    assert all(finished(run)[0] in (1, 9) for run in runs)
    assert old.read_text() == "the old one" and cli("evaluate", folder).status == 0


def test_two_processes_share_one_cache(folder, tmp_path):
    (folder / "clip.mp4").write_bytes(DEMO_CLIP.read_bytes())
    runs = [
        started(
            "", ["extract", folder, "--output", tmp_path / name], POINTING_ZOO_CACHE=str(tmp_path / "cache")
        )
        for name in "ab"
    ]
    assert [finished(run)[0] for run in runs] == [0, 0]
    assert len({path.read_bytes() for path in tmp_path.glob("[ab]/train.parquet")}) == 1


def test_a_cache_that_cannot_be_written_stops_only_what_needs_it(folder, tmp_path, cli, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("POINTING_ZOO_CACHE", str(tmp_path / "file" / "cache"))
    assert cli("predict", folder).status == 0
    assert str(tmp_path / "file") in cli("evaluate", folder).errors[0]


def test_a_damaged_cache_entry_is_made_again(folder, tmp_path, cli, monkeypatch):
    monkeypatch.setenv("POINTING_ZOO_CACHE", str(tmp_path / "cache"))
    (folder / "clip.mp4").write_bytes(DEMO_CLIP.read_bytes())
    command = "evaluate", folder, "--model", "grounded-mel-transformer"
    before, entries = cli(*command), list(tmp_path.glob("cache/*/*"))
    assert before.status == 0
    assert {path.parent.name for path in entries} == {"features", "scenes", "transcripts"}
    for path in entries:
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert cli(*command) == before


@pytest.mark.parametrize(
    ("name", "megabytes", "command"),
    [
        ("labels.csv", 50, "evaluate ."),
        ("objects.json", 50, "resolve trials.jsonl --objects objects.json"),
        ("config.json", 1, "demo --model ."),
        ("recipe.yaml", 1, "fit --config recipe.yaml"),
        ("recipe.yaml", 1, "reproduce recipe.yaml"),
    ],
)
def test_a_file_past_its_limit_is_refused(folder, cli, monkeypatch, name, megabytes, command):
    monkeypatch.chdir(folder)
    (folder / name).touch()
    os.truncate(name, megabytes * 10**6 + 1)
    run = cli(*command.split())
    assert run.status == 1 and f"{name} is over the limit of {megabytes} MB" in run.errors[0]


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mkv", "clip.bag", "clip.mcap"])
def test_damaged_media_is_read_or_refused(tmp_path, name):
    path, rng = tmp_path / name, random.Random(0)
    if name == "clip.mcap":
        next(write_bag(tmp_path / "bag", encoding="png", mcap=True).glob("*.mcap")).rename(path)
    else:
        write_bag(path, encoding="png", sound="mp3") if name == "clip.bag" else write(path)
    whole, refused = path.read_bytes(), 0
    for _ in range(40):
        damaged = bytearray(whole)
        for _ in range(rng.choice([1, 20])):
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        path.write_bytes(damaged[: rng.choice([None, None, rng.randrange(len(whole))])])
        try:
            next(iter(open_recording(path).pictures([9])), None)
            next(open_recording(path).own_sound(), None)
        except MediaError as error:
            assert str(path) in str(error)
            refused += 1
    assert 0 < refused < 40
