"""The paper's layer for joining a new input to a pretrained network."""

import torch
from torch import nn


class NoisyIdentityLinear(nn.Linear):
    """A linear layer that starts by passing on its first `out_features` inputs.

    Its weight starts with exactly 1 on the diagonal and Gaussian noise elsewhere, and its bias
    at zero. Append new features to the old ones, and what follows first behaves as before.
    """

    def __init__(self, in_features: int, out_features: int, noise: float = 0.001) -> None:
        self.noise = noise
        super().__init__(in_features, out_features)

    @torch.no_grad()
    def reset_parameters(self) -> None:
        self.weight.normal_(0, self.noise).diagonal().fill_(1)
        self.bias.zero_()
