"""The network as a Lightning module that loads from, and saves to, a Hub folder."""

from collections import defaultdict
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
import torch
from huggingface_hub import ModelHubMixin
from lightning import LightningModule
from lightning.pytorch.utilities.types import OptimizerLRScheduler
from torch import Tensor

from pointing_zoo.data.batches import Batch, TargetBatch
from pointing_zoo.errors import PointingZooError
from pointing_zoo.inference.detector import Detector
from pointing_zoo.inference.events import pointing_steps
from pointing_zoo.inference.result import Result
from pointing_zoo.labels.choice import LabelChoice
from pointing_zoo.models import checkpoint
from pointing_zoo.models.card import read_record, write_card
from pointing_zoo.models.config import ModelConfig, SceneConfig, Speech
from pointing_zoo.models.network import PointingNetwork
from pointing_zoo.models.scene import SUMMARY, Grounding
from pointing_zoo.models.zoo import DEFAULT
from pointing_zoo.training.box_loss import box_loss
from pointing_zoo.training.loss import pointing_loss
from pointing_zoo.training.metrics import Counts, best_threshold, summary, tally
from pointing_zoo.training.scoring import box_summary, tally_boxes

if TYPE_CHECKING:
    from pointing_zoo.training.finetuning import FinetuneReport


class PointingFrameModel(LightningModule, ModelHubMixin):
    """Says at each step whether a person is pointing.

    Args:
        config: The network's settings.
        start_from: A checkpoint whose weights are taken over. New speech joins through the noisy identity.
        scene_from: A checkpoint whose scene stream, and nothing else, is taken over.
        optimizer: AdamW warms up and decays over the run; RMSprop, the paper's, keeps its rate.
        learning_rate: The highest rate.
        weight_decay: AdamW's decay.
        scene_rate: How many times higher the rate is for the scene stream, which may be new.
        tune_threshold: Whether fitting sets the threshold to the best on the validation clips.
    """

    def __init__(
        self,
        config: ModelConfig = ModelConfig(),  # noqa: B008 (it is frozen)
        start_from: str | None = None,
        optimizer: Literal["adamw", "rmsprop"] = "adamw",
        learning_rate: float = 3e-4,
        weight_decay: float = 0.05,
        scene_rate: float = 1.0,
        scene_from: str | None = None,
        tune_threshold: bool = True,
    ) -> None:
        super().__init__()
        self.optimizer, self.learning_rate, self.weight_decay = optimizer, learning_rate, weight_decay
        self.scene_rate, self.tune_threshold, self._boxes = scene_rate, tune_threshold, Counts()
        if start_from:
            self.network = checkpoint.load(checkpoint.locate(start_from)).grafted(**asdict(config))
        else:
            self.network = PointingNetwork(config)
        if scene_from:
            donor = checkpoint.load(checkpoint.locate(scene_from))
            if not config.scene or donor.config.scene != config.scene:
                raise PointingZooError(f"{scene_from} has not the scene stream that the config describes")
            self.network.backbone.scene = donor.backbone.scene
        self.record: dict[str, Any] = {}  # what the card says of training and scores
        self._scored: dict[int, tuple[np.ndarray, np.ndarray, np.ndarray]] = {}

    @property
    def config(self) -> ModelConfig:
        return self.network.config

    @property
    def listens(self) -> bool:
        return self.config.speech != "none"

    @property
    def scene(self) -> SceneConfig | None:
        return self.config.scene

    @classmethod
    def from_pretrained(cls, name: str | Path = DEFAULT, **hub_options: Any) -> Self:  # type: ignore[override]
        """`name` is a bundled checkpoint, a folder or a Hub id; `hub_options` go to `snapshot_download`."""
        folder = checkpoint.locate(name, **hub_options)
        model = cls()
        model.network, model.record = checkpoint.load(folder), read_record(folder) or {}
        return model.eval()

    def save_pretrained(self, save_directory: str | Path, **hub_options: Any) -> None:
        """Write the config, weights and card."""
        if any(hub_options.values()):  # `push_to_hub` passes the mixin's options, all empty
            raise PointingZooError("save_pretrained takes only a folder; upload with push_to_hub")
        folder = Path(save_directory)
        checkpoint.save(self.network, folder)
        # Scores belong to the weights and settings that earned them.
        current = self.record.get("measured_on") == checkpoint.digest(self.network)
        write_card(folder, self.config, self.record if current else {})

    def remember(self, **facts: Any) -> None:
        """Add facts about the present weights to the card."""
        digest = checkpoint.digest(self.network)
        self.record = (
            (self.record if self.record.get("measured_on") == digest else {})
            | facts
            | {"measured_on": digest}
        )

    def predict(self, video: str | Path, **settings: Any) -> Result:
        """As `Detector.predict`."""
        return Detector(self.network).predict(video, **settings)

    def finetune(
        self, data: str | Path, *, speech: Speech | None = None, folds: int = 0, seed: int = 0, **labels: Any
    ) -> "FinetuneReport":
        """Tune on a folder of labelled videos, in place. The weights stay unless tuning beats them.

        `labels` are `tier`, `values`, `frame_rate` and `labels`, as on the command line.
        """
        from pointing_zoo.training.finetuning import finetune

        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            report = finetune(self.network, Path(data), LabelChoice(**labels), speech, folds)
        if report.tuning.epoch:
            self.network = report.tuning.network.to(self.device)
            self.remember(**report.card)
        return report

    def forward(
        self, landmarks: Tensor, sound: Tensor, lengths: Tensor | None = None, scene: Tensor | None = None
    ) -> Tensor:
        return self.network(landmarks, sound, lengths, scene)

    def on_fit_start(self) -> None:
        self.train()  # a loaded model is in evaluation mode, and Lightning leaves it so

    def training_step(self, batch: Batch | TargetBatch) -> Tensor:
        if isinstance(batch, TargetBatch):
            loss, size = box_loss(self._grounding(batch), batch), len(batch.boxes)
        else:
            loss, size = pointing_loss(self._logits(batch), batch.label, batch.taught), len(batch.label)
        self.log(
            "train_loss",
            loss,
            on_step=False,
            on_epoch=True,
            prog_bar=True,
            batch_size=size,
            sync_dist=True,
        )
        return loss

    def validation_step(self, batch: Batch | TargetBatch) -> None:
        if isinstance(batch, TargetBatch):
            self._boxes += tally_boxes(self._grounding(batch), batch)
            return
        probabilities = self._logits(batch).float().sigmoid()
        parts = (batch.numbers, batch.lengths, probabilities, batch.label > 0, batch.sure)
        for number, length, scores, truth, sure in zip(*(part.cpu().numpy() for part in parts), strict=True):
            self._scored[int(number)] = scores[..., :length], truth[:length], sure[:length]

    def on_validation_epoch_end(self) -> None:
        """While fitting, the threshold becomes the one that is best on the validation clips."""
        scored = self._gathered()
        fitting = self.trainer.state.fn == "fit" and not self.trainer.sanity_checking
        if fitting and scored and self.tune_threshold:
            self.network.config = replace(self.config, threshold=best_threshold(scored, self.config))
        self._log_metrics("val", scored)

    def test_step(self, batch: Batch | TargetBatch) -> None:
        self.validation_step(batch)

    def on_test_epoch_end(self) -> None:
        self._log_metrics("test", self._gathered())

    def configure_optimizers(self) -> OptimizerLRScheduler:
        weights = defaultdict(list)
        for name, weight in self.network.named_parameters():
            rate = self.learning_rate * (self.scene_rate if name.startswith("backbone.scene.") else 1)
            weights[rate].append(weight)
        groups = [{"params": members, "lr": rate} for rate, members in weights.items()]
        if self.optimizer == "rmsprop":
            return torch.optim.RMSprop(groups)
        optimizer = torch.optim.AdamW(groups, weight_decay=self.weight_decay, fused=True)
        steps = max(int(self.trainer.estimated_stepping_batches), 20)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, list(weights), steps, pct_start=0.1)
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}

    def on_save_checkpoint(self, saved: dict[str, Any]) -> None:
        saved["config"] = asdict(self.config)

    def on_load_checkpoint(self, saved: dict[str, Any]) -> None:
        config = ModelConfig(**saved["config"])
        if replace(config, threshold=self.config.threshold) != self.config:
            self.network = PointingNetwork(config)
        self.network.config = config

    def _logits(self, batch: Batch) -> Tensor:
        scene, stream = None, self.network.backbone.scene
        if stream:
            summaries = [stream.summary(batch.views)] if batch.views else []
            scene = torch.cat([batch.sound.new_zeros(1, SUMMARY), *summaries])[batch.viewed]
        return self(batch.landmarks, batch.sound, batch.lengths, scene)

    def _grounding(self, batch: TargetBatch) -> Grounding:
        assert self.network.backbone.scene
        return self.network.backbone.scene(batch.views)

    def _gathered(self) -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Every process's clips, each once: the distributed sampler repeats some to even the shares."""
        shares = [self._scored] * self.trainer.world_size
        if len(shares) > 1:
            torch.distributed.all_gather_object(shares, self._scored)
        self._scored = {}
        return list({number: each for share in shares for number, each in share.items()}.values())

    def _log_metrics(self, prefix: str, scored: list[tuple[np.ndarray, np.ndarray, np.ndarray]]) -> None:
        counts = sum(
            (tally(truth, pointing_steps(scores, self.config), sure) for scores, truth, sure in scored),
            Counts(),
        )
        boxes, self._boxes = box_summary(self._boxes), Counts()
        for name, value in (summary(counts) | boxes | {"threshold": self.config.threshold}).items():
            self.log(f"{prefix}_{name}", float(value), prog_bar=name == "f1", sync_dist=True)
