"""Running the scene stream on a recording: summaries for the temporal head, and each event's box."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pointing_zoo.clock import RATE
from pointing_zoo.features.landmarks import ARMS, Landmarks
from pointing_zoo.features.transcript import Transcript
from pointing_zoo.features.views import View, batched, encode_picture, encode_words
from pointing_zoo.inference.peaks import at_peaks, within
from pointing_zoo.inference.result import Event
from pointing_zoo.inference.scoring import evaluating
from pointing_zoo.inference.tracks import Tracks
from pointing_zoo.labels.sheet import OUT_OF_VIEW
from pointing_zoo.media.recording import Recording
from pointing_zoo.models.network import PointingNetwork
from pointing_zoo.models.scene import SUMMARY


class Grounder:
    def __init__(self, network: PointingNetwork, transcript: Transcript) -> None:
        assert network.config.scene and network.backbone.scene
        self._config, self._stream, self._transcript = (
            network.config.scene,
            network.backbone.scene,
            transcript,
        )
        self._device, self._held = next(network.parameters()).device, np.zeros((0, SUMMARY), np.float32)

    def summaries(self, step: int, image: np.ndarray, bodies: np.ndarray) -> np.ndarray:
        """`[slot, SUMMARY]`. Call for every step: between pictures that are read, the last one's stand."""
        if step % self._config.every == 0:
            self._held = np.zeros((len(bodies), SUMMARY), np.float32)
            if (present := Landmarks(bodies).presence > 0).any():
                maps = encode_picture(image, self._config)
                words = encode_words(self._transcript.around(step / RATE, step / RATE), self._config)
                views = batched([View(maps, words, body) for body in bodies[present]], self._device)
                with evaluating(self._stream):
                    self._held[present] = self._stream.summary(views).cpu().numpy()
        return np.pad(self._held, ((0, len(bodies) - len(self._held)), (0, 0)))

    def with_boxes(self, events: Sequence[Event], tracks: Tracks, recording: Recording) -> list[Event]:
        def boxed(event: Event, image: np.ndarray) -> Event:
            words = encode_words(self._transcript.around(event.start, event.end), self._config)
            body = tracks.body(event.track, event.peak_step).flat
            view = View(encode_picture(image, self._config), words, body, ARMS.index(event.arm))
            with evaluating(self._stream):
                [box], [in_view] = self._stream(batched([view], self._device)).best()
            if in_view < 0.5:
                return replace(event, label=OUT_OF_VIEW)
            return replace(event, box=within(box.cpu().numpy() * max(image.shape[:2]), image))

        return at_peaks(events, recording, boxed)
