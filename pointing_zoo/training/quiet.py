"""A training run that is one step of a larger job: no logs, checkpoints or chatter."""

import logging
import warnings

from lightning import Callback, LightningDataModule, LightningModule, Trainer


def quiet_fit(
    model: LightningModule,
    data: LightningDataModule,
    epochs: int,
    validations: int = 1,
    callbacks: list[Callback] | None = None,
) -> None:
    chatter = [logging.getLogger(name) for name in ("lightning.pytorch", "lightning.fabric")]
    levels = [logger.level for logger in chatter]
    try:
        for logger in chatter:
            logger.setLevel(logging.WARNING)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="lightning")
            Trainer(
                devices=1,
                max_epochs=epochs,
                check_val_every_n_epoch=max(epochs // validations, 1),
                num_sanity_val_steps=0,
                gradient_clip_val=1.0,
                callbacks=callbacks,
                logger=False,
                enable_checkpointing=False,
                enable_progress_bar=False,
                enable_model_summary=False,
            ).fit(model, datamodule=data)
    finally:
        for logger, level in zip(chatter, levels, strict=True):
            logger.setLevel(level)
