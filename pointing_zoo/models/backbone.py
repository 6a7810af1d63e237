"""What is seen at each step, as one vector for each arm."""

import torch
from torch import Tensor, nn

from pointing_zoo.features.gesture import ARM_FEATURES, HAND_FEATURES, gesture_features
from pointing_zoo.models.config import ModelConfig


class FusionBackbone(nn.Module):
    """The gesture stream. Both arms share its weights, and each is told what the other does."""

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

    def forward(self, landmarks: Tensor) -> Tensor:
        """From `[..., step, LANDMARK_SIZE]` to `[..., arm, step, width]`."""
        features = gesture_features(landmarks, self.hands)
        kept = self.feature_dropout(torch.ones_like(features[..., :1, :1, :]))
        own = self.arm(features * kept).transpose(-2, -3)
        return own + self.both_arms(torch.cat([own, own.flip(-3)], -1))
