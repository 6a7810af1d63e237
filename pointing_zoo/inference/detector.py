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
from pointing_zoo.features import transcription
from pointing_zoo.features.extraction import extract
from pointing_zoo.features.transcript import Transcript
from pointing_zoo.inference.grounding import Grounder
from pointing_zoo.inference.result import Result, find_events
from pointing_zoo.inference.scoring import Inputs, score
from pointing_zoo.inference.stream import Stream
from pointing_zoo.inference.tracks import Tracks
from pointing_zoo.media.opening import open_recording
from pointing_zoo.models import checkpoint
from pointing_zoo.models.config import ModelConfig, SceneConfig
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
        transcribe: bool = False,
        text: str | None = None,
        whisper: str | None = None,
        language: str | None = None,
    ) -> Result:
        """Find the pointing in a video file or a bag. A setting left at None is the checkpoint's own.

        With `transcribe`, and with any grounded checkpoint, `whisper` tells what was said around each
        event, unless `text` does.
        """
        config, threads = self._config(threshold, min_duration, max_gap), _threads(threads)
        recording, tracks, loudness = open_recording(video, min(threads, 4)), Tracks(), []
        transcript = None if text is None else Transcript.untimed(text)
        if text is None and (transcribe or config.scene):
            name = whisper or (config.scene or SceneConfig()).whisper
            transcript = transcription.transcribe(open_recording(video).own_sound(), name, language)
        grounder = Grounder(self.network, transcript) if config.scene and transcript else None

        def steps() -> Iterator[Inputs]:
            bar = tqdm(desc=Path(video).name, unit="step", leave=False, disable=None if progress else True)
            with bar, closing(iter(recording)) as decoded:
                for number, (step, bodies) in enumerate(extract(decoded, threads)):
                    tracks.add(bodies)
                    loudness.append(float(np.sqrt(np.mean(step.sound**2))))
                    bar.total = recording.expected_steps
                    bar.update()
                    scene = [grounder.summaries(number, step.image, bodies)] if grounder else []
                    yield bodies, step.sound, *scene

        probabilities = score(self.network, steps())
        events, anyone = find_events(probabilities, tracks, config), probabilities.max((0, 1))
        if transcript:
            events = [replace(each, transcript=transcript.around(each.start, each.end)) for each in events]
        if grounder:
            events = grounder.with_boxes(events, tracks, open_recording(video, recording.threads))
        return Result(
            str(video), events, config.threshold, recording.damage, anyone, tracks, np.array(loudness)
        )

    def stream(
        self,
        *,
        threshold: float | None = None,
        min_duration: float | None = None,
        max_gap: float | None = None,
        threads: int | None = None,
        drop: bool = True,
    ) -> Stream:
        """Find pointing live. Without `drop`, every step is read however long that takes."""
        return Stream(self.network, self._config(threshold, min_duration, max_gap), _threads(threads), drop)

    def _config(
        self, threshold: float | None, min_duration: float | None, max_gap: float | None
    ) -> ModelConfig:
        rule: dict[str, Any] = {"threshold": threshold, "min_duration": min_duration, "max_gap": max_gap}
        return replace(self.network.config, **{name: each for name, each in rule.items() if each is not None})


def _threads(threads: int | None) -> int:
    if threads is not None and threads < 1:
        raise PointingZooError(f"threads is {threads}; it must be at least 1")
    return threads or usable_cores()
