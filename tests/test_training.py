import csv
import json
import os
import subprocess
import sys
import time

import lightning
import pytest
import torch
import yaml

from pointing_zoo import PointingDataModule, PointingFrameModel
from pointing_zoo.training.evaluation import evaluate
from tests.conftest import ROOT

SMALL = [
    "--data.source",
    "paper",
    "--data.limit",
    "21",
    "--trainer.check_val_every_n_epoch",
    "1",
    "--trainer.enable_progress_bar",
    "false",
]


def fit(recipe, output, epochs, *more):
    return [
        "fit",
        "--config",
        f"recipes/{recipe}.yaml",
        *SMALL,
        "--output",
        str(output),
        "--trainer.max_epochs",
        str(epochs),
        *more,
    ]


def in_process_of_its_own(arguments):
    return [sys.executable, "-m", "pointing_zoo", *arguments]


def logged(output, column):
    tables = sorted(output.glob("logs/*/metrics.csv"))
    rows = [row for table in tables for row in csv.DictReader(table.read_text().splitlines())]
    return [float(row[column]) for row in rows if row.get(column)]


def test_a_recipe_learns_and_the_same_seed_repeats_it(tmp_path, cli):
    for name in ("a", "b"):
        assert cli(*fit("mel-bilstm", tmp_path / name, 12, "--data.batch_size", "4")).status == 0
    losses = logged(tmp_path / "a", "train_loss")
    assert losses[-1] < 0.7 * losses[0]
    assert (tmp_path / "a" / "model.safetensors").read_bytes() == (
        tmp_path / "b" / "model.safetensors"
    ).read_bytes()
    model = PointingFrameModel.from_pretrained(tmp_path / "a")
    assert model.config.threshold == pytest.approx(logged(tmp_path / "a", "val_threshold")[-1])
    assert "Shuffled" in (tmp_path / "a" / "README.md").read_text("utf-8")
    assert "already holds a checkpoint" in cli(*fit("mel-bilstm", tmp_path / "a", 1)).errors[0]


def test_a_killed_run_goes_on(tmp_path, cli):
    arguments = fit("mfcc-transformer", tmp_path, 25)
    with subprocess.Popen(in_process_of_its_own(arguments)) as process:
        while not (tmp_path / "unfinished.ckpt").exists():
            assert process.poll() is None
            time.sleep(0.02)
        process.kill()
    done = torch.load(tmp_path / "unfinished.ckpt")["epoch"] + 1
    assert "another recipe" in cli(*fit("mfcc-transformer", tmp_path, 26)).errors[0]
    assert cli(*arguments).status == 0
    resumed = csv.DictReader(max(tmp_path.glob("logs/*/metrics.csv")).read_text().splitlines())
    assert sorted({int(row["epoch"]) for row in resumed}) == list(range(done, 25))
    assert PointingFrameModel.from_pretrained(tmp_path).config.speech == "mfcc"


def test_two_processes_report_the_metrics_of_one(tmp_path):
    more = ["--trainer.devices", "2", "--trainer.accelerator", "cpu", "--trainer.strategy", "ddp"]
    subprocess.run(in_process_of_its_own(fit("mel-transformer", tmp_path, 1, *more)), check=True, timeout=300)
    clips = PointingDataModule("paper", limit=21).clips("validation")  # an odd number, so one is dealt twice
    alone = evaluate(PointingFrameModel.from_pretrained(tmp_path).network, clips)
    for name in ("f1", "points", "recall"):
        assert logged(tmp_path, f"val_{name}") == [pytest.approx(alone[name])]


def test_weights_and_biases_gets_the_metrics_offline(tmp_path):
    offline = {"WANDB_MODE": "offline", "WANDB_ERROR_REPORTING": "false"}
    command = in_process_of_its_own(fit("segment-transformer", tmp_path, 1, "--log", "wandb"))
    subprocess.run(command, env=os.environ | offline, check=True, timeout=300)
    [run] = tmp_path.glob("wandb/offline-run-*/*.wandb")
    assert b"val_f1" in run.read_bytes()


def test_a_plain_trainer_tunes_a_loaded_model(tmp_path):
    model = PointingFrameModel.from_pretrained("mel-transformer")
    before = model.network.join.weight.clone()
    trainer = lightning.Trainer(max_epochs=1, default_root_dir=tmp_path, logger=False, devices=1)
    trainer.fit(model, PointingDataModule("paper", limit=8))
    assert model.network.backbone.training and not torch.equal(model.network.join.weight.cpu(), before)
    restored = PointingFrameModel.load_from_checkpoint(trainer.checkpoint_callback.best_model_path)
    assert restored.config == model.config


def test_a_table_is_printed_once_every_shard_has_run(tmp_path, cli):
    recipe = yaml.safe_load((ROOT / "recipes" / "paper-table.yaml").read_bytes())
    second = recipe["experiments"][1]
    recipe["experiments"] = [second | {"conditions": ["varied, in view"], "rows": second["rows"][-2:]}]
    (tmp_path / "table.yaml").write_text(yaml.safe_dump(recipe))
    arguments = ["reproduce", tmp_path / "table.yaml", "--quick", "--output", tmp_path / "runs", "--shard"]
    assert cli(*arguments, "1/2").out == ""
    table = cli(*arguments, "2/2").out
    [result] = (json.loads(path.read_bytes()) for path in tmp_path.glob("runs/mel-transformer*"))
    assert f"| mel | Transformer | {result['f1']['varied, in view']:.3f} | *0.866 ± 0.014* |" in table
    assert "not the result" in table and "always yes" in table
