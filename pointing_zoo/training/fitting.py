"""Training a checkpoint from a recipe, through LightningCLI."""

import sys
import warnings
from collections.abc import Sequence
from contextlib import redirect_stdout
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

from lightning import Trainer
from lightning.pytorch.callbacks import ModelCheckpoint
from lightning.pytorch.cli import LightningArgumentParser, LightningCLI
from lightning.pytorch.loggers import CSVLogger, Logger, WandbLogger

from pointing_zoo.data.module import PointingDataModule
from pointing_zoo.data.sources import is_simulated
from pointing_zoo.errors import PointingZooError
from pointing_zoo.models.module import PointingFrameModel
from pointing_zoo.models.zoo import CONFIG, WEIGHTS
from pointing_zoo.storage import bundled
from pointing_zoo.training.evaluation import card_scores
from pointing_zoo.training.recipes import find_recipe, make_data

UNFINISHED = "unfinished.ckpt"
DEFAULTS = bundled("recipes") / "defaults.yaml"
EXPECTED_WARNINGS = "LightningCLI's args parameter|Checkpoint directory|.*LeafSpec|.*many workers"
WAYS_ON = "pass --overwrite true or another --output"


class RecipeCli(LightningCLI):
    def add_arguments_to_parser(self, parser: LightningArgumentParser) -> None:
        parser.add_argument(
            "--output", type=str, required=True, help="The folder for the checkpoint and its logs."
        )
        parser.add_argument(
            "--overwrite", type=bool, default=False, help="Start afresh, replacing what is there."
        )
        parser.add_argument(
            "--log",
            type=Literal["csv", "wandb"],
            default="csv",
            help="wandb also sends the logs to Weights & Biases.",
        )

    def instantiate_trainer(self, **options: Any) -> Trainer:
        output = Path(self.config.output)
        loggers: list[Logger] = [CSVLogger(output, "logs")]
        if self.config.log == "wandb":
            import wandb  # noqa: F401 (so that a missing extra is named)

            loggers.append(WandbLogger(output.name, output, project="pointing-zoo"))
        saver = ModelCheckpoint(
            output, Path(UNFINISHED).stem, save_on_train_epoch_end=True, enable_version_counter=False
        )
        return super().instantiate_trainer(
            logger=self.config_init.trainer.logger or loggers, callbacks=[saver], **options
        )


def fit(arguments: Sequence[str]) -> None:
    """Run, or go on with, the recipe and overrides that `arguments` give."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", EXPECTED_WARNINGS)
        cli = RecipeCli(
            PointingFrameModel,
            PointingDataModule,
            save_config_callback=None,
            parser_kwargs={"prog": "pointing-zoo fit", "default_config_files": [str(DEFAULTS)]},
            args=[
                str(find_recipe(value)) if flag in ("-c", "--config") else value
                for flag, value in pairwise(["", *arguments])
            ],
            run=False,
            auto_configure_optimizers=False,
        )
        with redirect_stdout(sys.stderr):  # Lightning's progress
            _train(cli, Path(cli.config.output))
    if cli.trainer.is_global_zero:
        print(f"Saved in {cli.config.output}; its README.md has the scores")


def _train(cli: LightningCLI, output: Path) -> None:
    model, data, trainer, unfinished = cli.model, cli.datamodule, cli.trainer, output / UNFINISHED
    assert isinstance(model, PointingFrameModel) and isinstance(data, PointingDataModule)
    if trainer.is_global_zero:
        _claim(output, cli.parser.dump(cli.config, skip_none=False), cli.config.overwrite)
    make_data(data.source)
    trainer.fit(model, datamodule=data, ckpt_path=unfinished if unfinished.exists() else None)
    if trainer.is_global_zero:
        model.remember(training=_story(cli))
        if clips := data.clips("test"):
            model.remember(test={"simulated": is_simulated(data.source), **card_scores(model.network, clips)})
        model.save_pretrained(output)
        unfinished.unlink(missing_ok=True)


def _claim(output: Path, recipe: str, overwrite: bool) -> None:
    """Only the same recipe goes on from an unfinished run, and finished weights are not lost by a slip."""
    saved = output / "recipe.yaml"
    recipe = recipe.replace("overwrite: true", "overwrite: false")
    if overwrite:
        (output / UNFINISHED).unlink(missing_ok=True)
    elif (output / UNFINISHED).exists():
        if not saved.exists() or saved.read_text("utf-8") != recipe:
            raise PointingZooError(f"{output} holds an unfinished run of another recipe; {WAYS_ON}")
    elif (output / WEIGHTS).exists() or (output / CONFIG).exists():
        raise PointingZooError(f"{output} already holds a checkpoint; {WAYS_ON}")
    output.mkdir(parents=True, exist_ok=True)
    saved.write_text(recipe, "utf-8")


def _story(cli: LightningCLI) -> str:
    """It names no path: cards get published."""
    start, source = cli.config.model.start_from, cli.config.data.source
    origin = f"Fine-tuned from `{Path(start).name}`" if start else "Trained from scratch"
    if donor := cli.config.model.scene_from:
        origin += f", with the scene stream of `{Path(donor).name}`,"
    kind = f"simulated clips (the `{source}` data set)" if is_simulated(source) else "labelled clips"
    lengths = [len(clip.label) for clip in cli.datamodule.clips("train")]
    clips = (
        f"{lengths.count(1)} photographs and " * (1 in lengths) + f"{len(lengths) - lengths.count(1)} {kind}"
    )
    epochs = f"{cli.trainer.current_epoch} epoch{'s' * (cli.trainer.current_epoch != 1)}"
    return f"{origin} for {epochs} on {clips}, with seed {cli.config.seed_everything}."
