"""Training a checkpoint from a recipe, through LightningCLI."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from lightning import Trainer
from lightning.pytorch.callbacks import ModelCheckpoint
from lightning.pytorch.cli import LightningArgumentParser, LightningCLI
from lightning.pytorch.loggers import CSVLogger, Logger, WandbLogger

from pointing_zoo.data.module import PointingDataModule
from pointing_zoo.data.sources import SIMULATED
from pointing_zoo.errors import PointingZooError
from pointing_zoo.models.module import PointingFrameModel
from pointing_zoo.models.zoo import WEIGHTS
from pointing_zoo.storage import bundled
from pointing_zoo.training.evaluation import sound_scores
from pointing_zoo.training.recipes import find_recipe, make_data

UNFINISHED = "unfinished.ckpt"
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
    arguments = [
        str(find_recipe(value)) if flag in ("-c", "--config") else value
        for flag, value in zip(["", *arguments], arguments, strict=False)
    ]
    options = {
        "prog": "pointing-zoo fit",
        "default_config_files": [str(bundled("recipes") / "defaults.yaml")],
    }
    cli = RecipeCli(
        PointingFrameModel,
        PointingDataModule,
        None,
        parser_kwargs=options,
        args=arguments,
        run=False,
        auto_configure_optimizers=False,
    )
    model, data, trainer, output = cli.model, cli.datamodule, cli.trainer, Path(cli.config.output)
    assert isinstance(model, PointingFrameModel) and isinstance(data, PointingDataModule)
    if trainer.is_global_zero:
        _claim(output, cli.parser.dump(cli.config, skip_none=False), cli.config.overwrite)
    make_data(data.source)
    trainer.fit(
        model, datamodule=data, ckpt_path=output / UNFINISHED if (output / UNFINISHED).exists() else None
    )
    if trainer.is_global_zero:
        model.remember(training=_story(cli))
        if clips := data.clips("test"):
            model.remember(
                test={
                    "clips": len(clips),
                    "simulated": data.source in SIMULATED,
                    **sound_scores(model.network, clips),
                }
            )
        model.save_pretrained(output)
        (output / UNFINISHED).unlink(missing_ok=True)


def _claim(output: Path, recipe: str, overwrite: bool) -> None:
    """Only the same recipe goes on from an unfinished run, and finished weights are not lost by a slip."""
    saved = output / "recipe.yaml"
    recipe = recipe.replace("overwrite: true", "overwrite: false")
    if overwrite:
        (output / UNFINISHED).unlink(missing_ok=True)
    elif (output / UNFINISHED).exists():
        if not saved.exists() or saved.read_text("utf-8") != recipe:
            raise PointingZooError(f"{output} holds an unfinished run of another recipe; {WAYS_ON}")
    elif (output / WEIGHTS).exists():
        raise PointingZooError(f"{output} already holds a checkpoint; {WAYS_ON}")
    output.mkdir(parents=True, exist_ok=True)
    saved.write_text(recipe, "utf-8")


def _story(cli: LightningCLI) -> str:
    """It names no path: cards get published."""
    start, source = cli.config.model.start_from, cli.config.data.source
    origin = f"Fine-tuned from `{Path(start).name}`" if start else "Trained from scratch"
    kind = f"simulated clips (the `{source}` data set)" if source in SIMULATED else "labelled clips"
    clips, epochs = len(cli.datamodule.clips("train")), cli.trainer.current_epoch
    return f"{origin} for {epochs} epochs on {clips} {kind}, with seed {cli.config.seed_everything}."
