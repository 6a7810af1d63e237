"""A trained network, for inference alone."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from tqdm import tqdm

from pointing_zoo.errors import PointingZooError
from pointing_zoo.features.extraction import extract
from pointing_zoo.inference.result import Result, find_events
from pointing_zoo.inference.scoring import score
from pointing_zoo.media.recording import Recording
from pointing_zoo.models import checkpoint
from pointing_zoo.models.network import PointingNetwork
from pointing_zoo.models.zoo import DEFAULT
from pointing_zoo.parallel import usable_cores

# A smaller network scores a minute of video in less time than a GPU takes to start.
GPU_PARAMETERS = 10_000_000


class Detector:
    def __init__(self, network: PointingNetwork) -> None:
        self.network = network

    @classmethod
    def from_pretrained(cls, name: str | Path = DEFAULT, *, device: str = "auto", **hub_options: Any) -> Self:
        """`name` is a bundled checkpoint, a folder or a Hub id; `hub_options` go to `snapshot_download`."""
        network = checkpoint.load(checkpoint.locate(name, **hub_options))
        if device == "auto":
            large = sum(weight.numel() for weight in network.parameters()) > GPU_PARAMETERS
            device = "cuda" if large and torch.cuda.is_available() else "cpu"
        try:
            return cls(network.to(device))
        except (RuntimeError, AssertionError) as error:  # a CPU build of torch asserts
            raise PointingZooError(
                f"cannot use the device {device!r}: {str(error).splitlines()[0]}"
            ) from error

    def predict(
        self,
        video: str | Path,
        *,
        threshold: float | None = None,
        min_duration: float | None = None,
        max_gap: float | None = None,
        threads: int | None = None,
        progress: bool = False,
    ) -> Result:
        """Find the pointing in a video file. A setting left at None is the checkpoint's own."""
        rule: dict[str, Any] = {"threshold": threshold, "min_duration": min_duration, "max_gap": max_gap}
        config = replace(
            self.network.config, **{name: value for name, value in rule.items() if value is not None}
        )
        threads = usable_cores() if threads is None else threads
        if threads < 1:
            raise PointingZooError(f"threads is {threads}; it must be at least 1")
        recording = Recording(video, min(threads, 4))
        landmarks, loudness = [], []

        def steps() -> Iterator[tuple[np.ndarray, np.ndarray]]:
            bar = tqdm(desc=Path(video).name, unit="step", leave=False, disable=None if progress else True)
            with bar, closing(iter(recording)) as decoded:
                for bodies, sound in extract(decoded, threads):
                    landmarks.append(bodies)
                    loudness.append(float(np.sqrt(np.mean(sound**2))))
                    bar.total = recording.expected_steps
                    bar.update()
                    yield bodies, sound

        probabilities = score(self.network, steps())
        seen = np.array(landmarks)
        events = find_events(probabilities, seen, config)
        anyone = probabilities.max((0, 1))
        return Result(
            str(video), events, config.threshold, recording.damage, anyone, seen, np.array(loudness)
        )
