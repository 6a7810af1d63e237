"""MSI-Net (Kroner et al., 2020), taught to highlight what is pointed at."""

import torch
from torch import Tensor, nn
from torch.nn.functional import adaptive_avg_pool2d, interpolate

DILATIONS = (4, 8, 12)
VGG16 = ((64, 2), (128, 2), (256, 3), (512, 3), (512, 3))  # each block's width and convolutions


def convolution(inputs: int, outputs: int, size: int = 1, dilation: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, size, padding="same", dilation=dilation), nn.ReLU())


class SaliencyDecoder(nn.Module):
    """Five branches that see ever more context, then a stage for each of `stages`' widths."""

    def __init__(self, inputs: int, width: int, stages: tuple[int, ...]) -> None:
        super().__init__()
        self.branches = nn.ModuleList(
            [convolution(inputs, width), *(convolution(inputs, width, 3, each) for each in DILATIONS)]
        )
        self.everywhere = convolution(inputs, width)
        self.merge = convolution(5 * width, width)
        self.stages = nn.ModuleList(
            convolution(a, b, 3) for a, b in zip((width, *stages), stages, strict=False)
        )
        self.logit = nn.Conv2d(stages[-1], 1, 3, padding="same")

    def forward(self, features: Tensor) -> Tensor:
        """Logits `[n, 1, row, column]`, twice as fine for each stage."""
        parts = [branch(features) for branch in self.branches]
        features = self.merge(
            torch.cat([*parts, self.everywhere(features.mean((2, 3), True)).expand_as(parts[0])], 1)
        )
        for stage in self.stages:
            features = stage(interpolate(features, scale_factor=2, mode="bilinear"))
        return self.logit(features)


class NarrowSaliency(nn.Module):
    """On the frozen encoder's maps, which are there already."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.reduce, self.decoder = convolution(inputs, 32), SaliencyDecoder(32, 32, (8,))

    def forward(self, features: Tensor, picture: Tensor) -> Tensor:
        return self.decoder(self.reduce(nn.functional.avg_pool2d(features, 2)))


class FullSaliency(nn.Module):
    """On the picture, through a VGG16 whose last two pools keep the size and whose last block is dilated."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks, inputs = nn.ModuleList(), 3
        for number, (width, count) in enumerate(VGG16):
            dilation = 2 if number == 4 else 1
            layers = [convolution(width if n else inputs, width, 3, dilation) for n in range(count)]
            for weight, _ in (layer.parameters() for layer in layers):
                nn.init.kaiming_normal_(weight)  # the default fades out over thirteen layers
            self.blocks.append(
                nn.Sequential(*layers, nn.MaxPool2d(2) if number < 3 else nn.MaxPool2d(3, 1, 1))
            )
            inputs = width
        self.decoder = SaliencyDecoder(sum(width for width, _ in VGG16[2:]), 256, (128, 64, 32))

    def forward(self, features: Tensor, picture: Tensor) -> Tensor:
        outputs = []
        for block in self.blocks:
            outputs.append(picture := block(picture))
        return adaptive_avg_pool2d(self.decoder(torch.cat(outputs[2:], 1)), features.shape[-1])
