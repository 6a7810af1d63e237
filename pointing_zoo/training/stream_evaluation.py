"""Scoring the stream on labelled recordings, pushed frame by frame."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from tqdm import tqdm

from pointing_zoo.clock import RATE, steps_within
from pointing_zoo.data.clips import NOT_POINTING, Clip
from pointing_zoo.errors import LabelError
from pointing_zoo.inference.detector import Detector
from pointing_zoo.inference.events import runs
from pointing_zoo.inference.live_events import LiveEvent
from pointing_zoo.media.live import replay
from pointing_zoo.media.opening import open_recording
from pointing_zoo.parallel import map_ahead, usable_cores
from pointing_zoo.training.metrics import Counts, summary, tally

PROMPT = 0.6  # seconds


def evaluate_stream(detector: Detector, clips: Sequence[Clip], tolerance: int = 0) -> dict[str, Any]:
    def streamed(clip: Clip) -> list[LiveEvent]:
        if clip.video is None:
            raise LabelError("--stream needs the videos, and packed data sets have none")
        with detector.stream(threads=1, drop=False) as stream:
            events = [
                event for arrival in replay(open_recording(clip.video)) for event in stream.push(arrival)
            ]
            return events + stream.close()

    counts, delays = Counts(), []
    found = tqdm(
        map_ahead(streamed, clips, usable_cores()), "Streaming", len(clips), leave=False, disable=None
    )
    for clip, events in zip(clips, found, strict=True):
        truth, told = clip.label != NOT_POINTING, np.full(len(clip.label), np.inf)
        starts = {(each.track, each.start): each.reported for each in events if each.type == "start"}
        for event in events:
            if event.end is not None:
                steps = steps_within(event.start, event.end)
                part = told[steps.start : steps.stop]
                part[:] = part.clip(max=starts[event.track, event.start])
        counts += tally(truth, np.isfinite(told), ~clip.unsure, tolerance)
        delays += [
            told[point].min() - point.start / RATE for point in runs(truth) if told[point].min() < np.inf
        ]
    figures: dict[str, Any] = {"clips": len(clips), **summary(counts)}
    if delays:
        median, high, longest = np.percentile(delays, [50, 90, 100]).tolist()
        figures["start_delay_seconds"] = {"median": median, "p90": high, "longest": longest}
        figures[f"starts_within_{PROMPT}_seconds"] = float(np.mean(np.round(delays, 3) <= PROMPT))
    return figures
