"""What is seen at each step, as one vector for each arm."""

import torch
from torch import Tensor, nn

from pointing_zoo.errors import PointingZooError
from pointing_zoo.features.gesture import ARM_FEATURES, HAND_FEATURES, gesture_features
from pointing_zoo.models.config import ModelConfig
from pointing_zoo.models.noisy_identity import NoisyIdentityLinear
from pointing_zoo.models.scene import SUMMARY, SceneStream


class FusionBackbone(nn.Module):
    """The gesture stream and, in a grounded checkpoint, the scene stream.

    Both arms share all weights, and each is told what the other does.
    """

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.hands, width = config.hands, config.width
        self.feature_dropout = nn.Dropout(config.feature_dropout)
        self.arm = nn.Sequential(
            nn.Linear(ARM_FEATURES + HAND_FEATURES * config.hands, 2 * width),
            nn.GELU(),
            nn.Dropout(config.dropout),
            nn.Linear(2 * width, width),
            nn.LayerNorm(width),
        )
        self.both_arms = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, width))
        self.scene = SceneStream(config.scene) if config.scene else None
        if self.scene:
            self.join_scene = NoisyIdentityLinear(width + SUMMARY, width)

    def forward(self, landmarks: Tensor, scene: Tensor | None = None) -> Tensor:
        """From `[..., step, LANDMARK_SIZE]` and the scene stream's summaries to `[..., arm, step, width]`."""
        features = gesture_features(landmarks, self.hands)
        kept = self.feature_dropout(torch.ones_like(features[..., :1, :1, :]))
        own = self.arm(features * kept).transpose(-2, -3)
        own = own + self.both_arms(torch.cat([own, own.flip(-3)], -1))
        if self.scene is None:
            return own
        if scene is None:
            raise PointingZooError("this network has a scene stream, so it needs the pictures too")
        return self.join_scene(torch.cat([own, torch.stack([scene, scene], -3)], -1))
