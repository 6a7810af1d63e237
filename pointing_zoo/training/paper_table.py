"""Running the paper's experiments: every row of a table recipe, with each seed."""

import hashlib
import json
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import jsonargparse
import numpy as np
from lightning import seed_everything
from torch import nn
from tqdm import tqdm

from pointing_zoo.data.module import PointingDataModule
from pointing_zoo.models.config import Head, ModelConfig, Speech
from pointing_zoo.models.module import PointingFrameModel
from pointing_zoo.storage import replacing
from pointing_zoo.training.evaluation import evaluate
from pointing_zoo.training.quiet import quiet_fit
from pointing_zoo.training.recipes import make_data


@dataclass(frozen=True)
class Row:
    speech: Speech
    head: Head
    hands: bool = True
    noisy_identity: bool = True
    paper: dict[str, str] = field(default_factory=dict)  # its published figure for each condition


@dataclass(frozen=True)
class Training:
    epochs: int
    learning_rate: float
    start_from: str | None = None


@dataclass(frozen=True)
class Experiment:
    title: str
    conditions: list[str]
    rows: list[Row]


@dataclass(frozen=True)
class TableRecipe:
    source: str
    seeds: list[int]
    batch_size: int
    transformer: Training
    bilstm: Training
    experiments: list[Experiment]

    def quick(self) -> "TableRecipe":
        transformer, bilstm = (
            replace(each, epochs=min(each.epochs, 3)) for each in (self.transformer, self.bilstm)
        )
        return replace(self, seeds=self.seeds[:1], transformer=transformer, bilstm=bilstm)


def read_recipe(path: Path) -> TableRecipe:
    parser = jsonargparse.ArgumentParser(prog="pointing-zoo reproduce", usage="%(prog)s RECIPE")
    parser.add_class_arguments(TableRecipe)
    return TableRecipe(**vars(parser.instantiate_classes(parser.parse_path(path))))


class Runs:
    """Each run's result is kept in `folder`, so that a stopped table goes on and shards can share one."""

    def __init__(self, recipe: TableRecipe, folder: Path) -> None:
        self.recipe, self.folder = recipe, folder
        self._data: dict[tuple[str, ...], PointingDataModule] = {}

    def run_all(self, shard: int = 0, shards: int = 1) -> None:
        make_data(self.recipe.source)
        for run in tqdm(self._all()[shard::shards], "Training", unit="run", disable=None):
            if not self._path(*run).exists():
                result = self._train(*run)
                with replacing(self._path(*run)) as partial:
                    partial.write_text(json.dumps(result), "utf-8")

    def missing(self) -> int:
        return sum(not self._path(*run).exists() for run in self._all())

    def results(self, experiment: Experiment, row: Row) -> list[dict[str, Any]]:
        return [json.loads(self._path(experiment, row, seed).read_bytes()) for seed in self.recipe.seeds]

    def minutes(self) -> float:
        return (
            sum(
                json.loads(path.read_bytes())["seconds"] for path in {self._path(*run) for run in self._all()}
            )
            / 60
        )

    def always_yes(self, experiment: Experiment, condition: str) -> float:
        clips = [clip for clip in self._module(experiment).clips("test") if clip.condition == condition]
        share = np.concatenate([clip.label[~clip.unsure] > 0 for clip in clips]).mean()
        return float(2 * share / (1 + share))

    def _all(self) -> list[tuple[Experiment, Row, int]]:
        runs = [
            (each, row, seed)
            for each in self.recipe.experiments
            for row in each.rows
            for seed in self.recipe.seeds
        ]
        return list({self._path(*run): run for run in runs}.values())  # a row may be in two tables

    def _path(self, experiment: Experiment, row: Row, seed: int) -> Path:
        settings = (
            self.recipe.source,
            self.recipe.batch_size,
            getattr(self.recipe, row.head),
            experiment.conditions,
        )
        key = hashlib.sha256(repr((settings, asdict(replace(row, paper={})))).encode()).hexdigest()[:12]
        return self.folder / f"{row.speech}-{row.head}-{key}-seed{seed}.json"

    def _module(self, experiment: Experiment) -> PointingDataModule:
        module = PointingDataModule(
            self.recipe.source, self.recipe.batch_size, False, conditions=experiment.conditions
        )
        return self._data.setdefault(tuple(experiment.conditions), module)

    def _train(self, experiment: Experiment, row: Row, seed: int) -> dict[str, Any]:
        started, training, data = time.monotonic(), getattr(self.recipe, row.head), self._module(experiment)
        seed_everything(seed, verbose=False)
        config = ModelConfig(row.speech, row.head, row.hands, look_ahead=None)
        model = PointingFrameModel(config, training.start_from, "rmsprop", training.learning_rate)
        if not row.noisy_identity:
            nn.Linear.reset_parameters(model.network.join)
        quiet_fit(model, data, training.epochs)
        figures = evaluate(model.network, data.clips("test"))
        scores = figures.get("f1_by_condition") or {experiment.conditions[0]: figures["f1"]}
        return {"f1": scores, "seconds": time.monotonic() - started}
