"""Time the grounded checkpoint against networks of the shape of the paper's stack, in one run."""

import argparse
import os
import tempfile
import time
from pathlib import Path

import timm
import torch
from torch import nn

from pointing_zoo import Detector
from pointing_zoo.features.weights import download
from pointing_zoo.models.saliency import FullSaliency, convolution


class OpenPose(nn.Module):
    """The shape of the COCO model: ten layers of VGG19, then six stages with two branches each."""

    def __init__(self) -> None:
        super().__init__()
        layers, inputs = [], 3
        for width in (64, 64, 0, 128, 128, 0, 256, 256, 256, 256, 0, 512, 512, 256, 128):
            layers.append(convolution(inputs, width, 3) if width else nn.MaxPool2d(2))
            inputs = width or inputs
        self.features, self.stages = nn.Sequential(*layers), nn.ModuleList()
        for inputs, size, depth, hidden in [(128, 3, 3, 512), *[(185, 7, 5, 128)] * 5]:
            for outputs in (38, 19):
                wide = [convolution(128 if n else inputs, 128, size) for n in range(depth)]
                self.stages.append(
                    nn.Sequential(*wide, convolution(128, hidden), nn.Conv2d(hidden, outputs, 1))
                )

    def forward(self, picture: torch.Tensor) -> torch.Tensor:
        given = features = self.features(picture)
        for fields, joints in zip(self.stages[::2], self.stages[1::2], strict=True):
            given = torch.cat([fields(given), joints(given), features], 1)
        return given


def seconds(work) -> float:
    work()
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    video, detector = parser.parse_args().video, Detector.from_pretrained("grounded-mel-transformer")
    steps, os.environ["POINTING_ZOO_LANDMARKS"] = len(detector.predict(video).probability), str(download())

    def predict() -> None:
        with tempfile.TemporaryDirectory() as os.environ["POINTING_ZOO_CACHE"]:  # so that Whisper runs
            detector.predict(video)

    ours, saliency = seconds(predict) / steps, FullSaliency()
    darknet, pose = timm.create_model("darknet53", features_only=True).eval(), OpenPose()
    with torch.inference_mode():
        stack = {
            "OpenPose": seconds(lambda: pose(torch.rand(1, 3, 368, 496))),
            "Darknet-53": seconds(lambda: darknet(torch.rand(1, 3, 512, 512))),
            "MSI-Net": seconds(lambda: saliency(torch.rand(1, 1, 32, 32), torch.rand(1, 3, 240, 320))),
        }
    print(", ".join(f"{name} {each:.2f} s" for name, each in stack.items()), "a frame")
    print(f"ours, with decoding and Whisper: {ours:.3f} s a step; {sum(stack.values()) / ours:.0f}x faster")


if __name__ == "__main__":
    main()
