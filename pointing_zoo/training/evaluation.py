"""Scoring a network on labelled clips."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pointing_zoo.clock import steps_within
from pointing_zoo.data.clips import NOT_POINTING, Clip
from pointing_zoo.features.landmarks import ARMS, Landmarks
from pointing_zoo.inference.events import pointing_steps
from pointing_zoo.inference.ray import ray_at
from pointing_zoo.inference.result import Event, find_events
from pointing_zoo.inference.tracks import Tracks
from pointing_zoo.models.network import PointingNetwork
from pointing_zoo.training.metrics import Counts, best_threshold, f1, summary, tally
from pointing_zoo.training.scoring import Cue, box_figures, score_clip

SOUNDS = ("true", "muted", "shuffled")
RESAMPLES = 2000


def evaluate(
    network: PointingNetwork, clips: Sequence[Clip], tolerance: int = 0, without: Sequence[Cue] = ()
) -> dict[str, Any]:
    """The figures of docs/training.md."""
    people, conditions = defaultdict[str, Counts](Counts), defaultdict[str, Counts](Counts)
    no_hand, arms, angles = Counts(), [], []
    timed = [clip for clip in clips if not clip.unsure.all()]
    for clip in timed:
        probabilities = score_clip(network, clip, without)
        truth, said = clip.label != NOT_POINTING, pointing_steps(probabilities, network.config)
        counts = tally(truth, said, ~clip.unsure, tolerance)
        people[clip.person] += counts
        conditions[clip.condition] += counts
        unread = (Landmarks(clip.landmarks).hand_presence < 0.5).all((1, 2))
        no_hand += tally(truth, said, ~clip.unsure & unread, tolerance)
        tracks = Tracks(clip.landmarks)
        events = find_events(probabilities, tracks, network.config)
        for point in clip.points:
            if point["arm"] and (event := _match(point, events)):
                arms.append(event.arm == point["arm"])
                if point.get("centre") and point["step"] in event.steps:
                    angles.append(_ray_error(tracks, point, event))
    figures: dict[str, Any] = {"clips": len(timed), **summary(sum(people.values(), Counts()))}
    figures |= {
        "f1_interval": np.percentile(_resampled(list(people.values())), [2.5, 97.5]).tolist(),
        "f1_no_hand": f1(no_hand),
    }
    if arms:
        figures["arm_accuracy"] = float(np.mean(arms))
    if angles:
        figures["ray_error_degrees"] = dict(
            zip(("median", "p90"), np.percentile(angles, [50, 90]).tolist(), strict=True)
        )
    if len(conditions) > 1:
        figures["f1_by_condition"] = {
            name: f1(counts) for name, counts in sorted(conditions.items()) if counts["points"]
        }
    return figures | box_figures(network, clips, without)


def with_sound(clips: Sequence[Clip], sound: str) -> Sequence[Clip]:
    """With "shuffled" sound each clip gets that of the clip halfway round the list: another person's."""
    if sound == "true":
        return clips
    others = [*clips[len(clips) // 2 :], *clips[: len(clips) // 2]]
    return [
        replace(clip, sound=np.resize(other.sound, clip.sound.shape) * (sound == "shuffled"))
        for clip, other in zip(clips, others, strict=True)
    ]


def tuned_threshold(network: PointingNetwork, clips: Sequence[Clip]) -> PointingNetwork:
    """A copy with the threshold that is best on `clips`."""
    scored = [(score_clip(network, clip), clip.label != NOT_POINTING, ~clip.unsure) for clip in clips]
    return network.grafted(threshold=best_threshold(scored, network.config))


def rounded(figures: dict[str, Any], places: int) -> dict[str, Any]:
    return json.loads(json.dumps(figures), parse_float=lambda number: round(float(number), places))


def card_scores(network: PointingNetwork, clips: Sequence[Clip]) -> dict[str, Any]:
    """What a model card says of the test split."""
    timed = [replace(clip, points=[]) for clip in clips if not clip.unsure.all()]
    scores = {sound: evaluate(network, with_sound(timed, sound)) for sound in SOUNDS}
    figures = {sound: {key: each[key] for key in ("f1", "f1_no_hand")} for sound, each in scores.items()}
    boxes = box_figures(network, clips)
    return rounded({"clips": len(timed), **figures} | ({"boxes": boxes} if boxes else {}), 4)


def _match(point: dict[str, Any], events: list[Event]) -> Event | None:
    """The event that covers most of the point."""
    steps = set(steps_within(point["start"], point["end"]))
    touching = [event for event in events if steps.intersection(event.steps)]
    return max(touching, key=lambda event: len(steps.intersection(event.steps)), default=None)


def _ray_error(tracks: Tracks, point: dict[str, Any], event: Event) -> float:
    ray = ray_at(tracks[event.track], ARMS.index(event.arm), point["step"], event.steps)
    wanted = complex(*point["centre"]) - complex(*ray.origin)
    return float(abs(np.angle(wanted / complex(*ray.direction), deg=True)))


def least_gain(network: PointingNetwork, rival: PointingNetwork, clips: Sequence[Clip]) -> float:
    """The F1 by which `network` beats `rival` in 97.5% of draws, both of the recordings and of the people."""

    def draws(each: PointingNetwork) -> np.ndarray:
        recordings, people = [], defaultdict[str, Counts](Counts)
        for clip in clips:
            said = pointing_steps(score_clip(each, clip), each.config)
            recordings.append(tally(clip.label != NOT_POINTING, said, ~clip.unsure))
            people[clip.person] += recordings[-1]
        return np.array([_resampled(recordings), _resampled(list(people.values()))])

    return float(np.percentile(draws(network) - draws(rival), 2.5, axis=1).min())


def _resampled(groups: list[Counts]) -> np.ndarray:
    """The F1 of groups drawn with replacement. As many groups always get the same draws."""
    counts = np.array([[2 * each["hit"], each["missed"] + each["false"]] for each in groups or [Counts()]])
    draws = np.random.default_rng(0).multinomial(
        len(counts), np.full(len(counts), 1 / len(counts)), RESAMPLES
    )
    hits, errors = (draws @ counts).T
    return hits / np.maximum(hits + errors, 1)
