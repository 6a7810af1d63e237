"""The whole network, from landmarks and sound to logits."""

from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn

from pointing_zoo.errors import PointingZooError
from pointing_zoo.features.landmarks import Landmarks
from pointing_zoo.features.speech import SPEECH_FEATURES
from pointing_zoo.models.backbone import FusionBackbone
from pointing_zoo.models.config import ModelConfig
from pointing_zoo.models.heads import BiLstmHead, TransformerHead
from pointing_zoo.models.noisy_identity import NoisyIdentityLinear

NOBODY = -30.0  # the logit of a track that is not in view


class PointingNetwork(nn.Module):
    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.config = config
        self.backbone = FusionBackbone(config)
        self.speech = None if config.speech == "none" else SPEECH_FEATURES[config.speech]()
        if self.speech is not None:
            self.join = NoisyIdentityLinear(config.width + self.speech.size, config.width)
        self.head = TransformerHead(config) if config.head == "transformer" else BiLstmHead(config)

    @property
    def behind(self) -> int:
        """The steps before each one that its logit needs. Movement takes one more than the head."""
        return self.head.behind + 1

    def forward(
        self, landmarks: Tensor, sound: Tensor, lengths: Tensor | None = None, scene: Tensor | None = None
    ) -> Tensor:
        """Logits `[clip, track, arm, step]`.

        Args:
            landmarks: `[clip, step, track, LANDMARK_SIZE]`.
            sound: `[clip, step, STEP_SAMPLES]`, from -1 to 1.
            lengths: `[clip]`; later steps are padding, and affect nothing before them.
            scene: `[clip, step, track, SUMMARY]`, for a network with a scene stream.
        """
        return self.logits(self.features(landmarks, sound, scene), Landmarks(landmarks).presence, lengths)

    def features(self, landmarks: Tensor, sound: Tensor, scene: Tensor | None = None) -> Tensor:
        """`[clip, track, arm, step, width]`. Each step's need only itself and the one before."""
        features = self.backbone(landmarks.transpose(1, 2), None if scene is None else scene.transpose(1, 2))
        if self.speech is None:
            return features
        heard = self.speech(sound)[:, None, None].expand(-1, landmarks.shape[2], 2, -1, -1)
        return self.join(torch.cat([features, heard], -1))

    def logits(self, features: Tensor, presence: Tensor, lengths: Tensor | None = None) -> Tensor:
        """`presence` is `[clip, step, track]`."""
        clips, _, tracks = presence.shape
        lengths = None if lengths is None else lengths.repeat_interleave(2 * tracks)
        logits = self.head(features.flatten(0, 2), lengths).unflatten(0, (clips, tracks, 2))
        return torch.where(presence.transpose(1, 2)[:, :, None] > 0, logits, NOBODY)

    def grafted(self, **changes: Any) -> "PointingNetwork":
        """A copy with other settings. New speech, or a scene stream, joins through a noisy identity."""
        network = PointingNetwork(replace(self.config, **changes))
        weights, fresh = self.state_dict(), network.state_dict()
        if network.config.speech != self.config.speech:
            new = ("speech.", "join.")
            weights = {name: value for name, value in weights.items() if not name.startswith(new)}
            weights |= {name: value for name, value in fresh.items() if name.startswith(new)}
            if self.speech is not None and network.speech is not None:
                # The head has grown used to what the old layer made of the gesture features.
                weights["join.weight"][:, : self.config.width] = self.join.weight[
                    :, : self.config.width
                ].detach()
                weights["join.bias"] = self.join.bias
        if network.config.scene and not self.config.scene:
            new = ("backbone.scene.", "backbone.join_scene.")
            weights |= {name: value for name, value in fresh.items() if name.startswith(new)}
        try:
            network.load_state_dict(weights)
        except RuntimeError as error:
            raise PointingZooError(f"the pretrained weights do not fit a network with {changes}") from error
        return network
