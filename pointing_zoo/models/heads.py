"""Temporal heads. Each takes `[sequence, step, width]` and any lengths to logits `[sequence, step]`.

`behind` and `ahead` are the steps on either side that a step's logit needs.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad, scaled_dot_product_attention
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from pointing_zoo.models.config import ModelConfig

ATTENTION_HEADS = 4
NEARBY = 2  # steps before each one that the Transformer's first convolution takes in


class TransformerHead(nn.Module):
    """With a look-ahead, the first convolution spends it and attention looks only back."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.context = config.context
        self.peek = NEARBY if config.look_ahead is None else config.look_ahead
        self.attends_ahead = config.context if config.look_ahead is None else 0
        self.behind = NEARBY + config.layers * config.context
        self.ahead = self.peek + config.layers * self.attends_ahead
        self.nearby = nn.Conv1d(config.width, config.width, NEARBY + 1 + self.peek)
        self.layers = nn.ModuleList(EncoderLayer(config) for _ in range(config.layers))
        self.logit = nn.Sequential(nn.LayerNorm(config.width), nn.Linear(config.width, 1))

    def forward(self, features: Tensor, lengths: Tensor | None) -> Tensor:
        steps = torch.arange(features.shape[1], device=features.device)
        real = (steps >= 0)[None] if lengths is None else steps < lengths[:, None]
        padded = pad((features * real[..., None]).transpose(1, 2), (NEARBY, self.peek))
        features = features + nn.functional.gelu(self.nearby(padded).transpose(1, 2))
        offsets = steps - steps[:, None]
        within = (offsets >= -self.context) & (offsets <= self.attends_ahead)
        # A padding step attends to itself, so that no row of the softmax is empty.
        allowed = within & (real[:, None, None] | (offsets == 0))
        for layer in self.layers:
            features = layer(features, offsets.clamp(-self.context, self.context) + self.context, allowed)
        return self.logit(features)[..., 0]


class EncoderLayer(nn.Module):
    """Pre-norm attention that knows how far apart steps are, never where they are."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        width = config.width
        distances = torch.arange(-config.context, config.context + 1).abs()
        self.distance_bias = nn.Parameter(-distances / 2.0 ** torch.arange(1, ATTENTION_HEADS + 1)[:, None])
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.merge = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 2 * width),
            nn.GELU(),
            nn.Linear(2 * width, width),
            nn.Dropout(config.dropout),
        )

    def forward(self, features: Tensor, offsets: Tensor, allowed: Tensor) -> Tensor:
        query, key, value = (
            self.project(features).unflatten(-1, (3, ATTENTION_HEADS, -1)).permute(2, 0, 3, 1, 4)
        )
        bias = torch.where(allowed, self.distance_bias[:, offsets], -torch.inf)
        attended = scaled_dot_product_attention(query, key, value, bias)
        features = features + self.merge(attended.transpose(1, 2).flatten(2))
        return features + self.feed_forward(features)


class BiLstmHead(nn.Module):
    """Its memory has no bound, so a long recording is read in windows with these margins."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__()
        self.behind = self.ahead = config.layers * config.context
        self.lstm = nn.LSTM(
            config.width, config.width // 2, config.layers, batch_first=True, bidirectional=True
        )
        self.logit = nn.Sequential(nn.Dropout(config.dropout), nn.Linear(config.width, 1))

    def forward(self, features: Tensor, lengths: Tensor | None) -> Tensor:
        steps = features.shape[1]
        if lengths is None or (lengths == steps).all():  # packing loses the fast kernel
            return self.logit(self.lstm(features)[0])[..., 0]
        packed = pack_padded_sequence(features, lengths.cpu(), batch_first=True, enforce_sorted=False)
        states, _ = pad_packed_sequence(self.lstm(packed)[0], batch_first=True, total_length=steps)
        return self.logit(states)[..., 0]
