"""Fusing a sentence into a map in rounds, each of which attends to other words (Yang et al., 2020)."""

import torch
from torch import Tensor, nn

from pointing_zoo.features.fields import cell_centres

ROUNDS, COORDINATES = 3, 8


class SubqueryFusion(nn.Module):
    def __init__(self, width: int, groups: int) -> None:
        super().__init__()
        self.rounds = nn.ModuleList(_Round(width, groups if number else None) for number in range(ROUNDS))

    def forward(self, features: Tensor, words: Tensor, spoken: Tensor) -> tuple[Tensor, Tensor]:
        """The fused map, and the attention `[n, round, token]`. `spoken` is false for padding."""
        grid = features.shape[-1]
        centres = 2 * cell_centres(grid, features.device) - 1
        place = torch.cat(
            [centres - 1 / grid, centres, centres + 1 / grid, torch.full_like(centres, 1 / grid)], -1
        )
        unused, attentions = spoken.to(words.dtype), []
        for each in self.rounds:
            features, attention = each(features, place, words, spoken, unused)
            unused = torch.minimum(unused, 1 - attention)
            attentions.append(attention)
        return features, torch.stack(attentions, 1)


class _Round(nn.Module):
    def __init__(self, width: int, groups: int | None) -> None:
        super().__init__()
        self.mix: nn.Module = nn.Identity()
        if groups:
            mix = nn.Conv2d(width, width, 3, padding=1, groups=groups, bias=False)
            self.mix = nn.Sequential(mix, nn.BatchNorm2d(width), nn.ReLU())
        self.score = nn.Sequential(nn.Linear(width, width // 2), nn.Tanh(), nn.Linear(width // 2, 1))
        self.film = nn.Sequential(nn.Linear(width, 2 * width), nn.Tanh())
        # One convolution of the map and the coordinates, in two parts: the second is the same for all.
        self.of_map, self.of_place = nn.Conv2d(width, width, 1), nn.Linear(COORDINATES, width, bias=False)
        self.norm = nn.GroupNorm(width, width, affine=False)  # instance normalisation

    def forward(
        self, features: Tensor, place: Tensor, words: Tensor, spoken: Tensor, unused: Tensor
    ) -> tuple[Tensor, Tensor]:
        features = self.mix(features)
        scores = self.score(features.mean((2, 3))[:, None] * words * unused[..., None])[..., 0]
        attention = scores.masked_fill(~spoken, -1e4).softmax(-1) * spoken
        gamma, beta = self.film((attention[..., None] * words).sum(1))[..., None, None].chunk(2, 1)
        normal = self.norm(self.of_map(features) + self.of_place(place).permute(2, 0, 1))
        return features + torch.addcmul(beta, gamma, normal).relu(), attention
