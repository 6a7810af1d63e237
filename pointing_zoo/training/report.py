"""One self-contained page about a checkpoint's mistakes."""

import base64
import io
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

import cv2
import numpy as np
from matplotlib.figure import Figure

from pointing_zoo.clock import RATE
from pointing_zoo.data.clips import NOT_POINTING, Clip
from pointing_zoo.errors import printable
from pointing_zoo.inference.drawing import annotated
from pointing_zoo.inference.events import runs
from pointing_zoo.inference.result import Result, find_events
from pointing_zoo.inference.tracks import Tracks
from pointing_zoo.media.opening import open_recording
from pointing_zoo.models.network import PointingNetwork
from pointing_zoo.storage import replacing
from pointing_zoo.training.scoring import score_clip

MOST_MISTAKES, MOST_TIMELINES = 12, 200


class _Scored(NamedTuple):
    clip: Clip
    result: Result

    @property
    def truth(self) -> np.ndarray:
        return self.clip.label != NOT_POINTING

    @property
    def wrong(self) -> np.ndarray:
        return (self.truth != self.result.pointing) & ~self.clip.unsure


def write_report(
    path: Path, title: str, network: PointingNetwork, clips: Sequence[Clip], figures: dict[str, Any]
) -> None:
    scored = sorted((_scored(network, clip) for clip in clips), key=lambda each: -each.wrong.sum())
    numbers = {
        name.replace("_", " "): value for name, value in figures.items() if isinstance(value, int | float)
    }
    page = Template(Path(__file__).with_suffix(".html").read_text("utf-8")).substitute(
        title=_text(title),
        figures="".join(
            f"<tr><td>{name.capitalize()}<td>{round(value, 3)}" for name, value in numbers.items()
        ),
        curve=_curve(scored, network.config.threshold),
        mistakes=_mistakes(scored) or "<p>There is none to show.",
        timelines="".join(map(_timeline, scored[:MOST_TIMELINES])),
    )
    with replacing(path) as partial:
        partial.write_text(page, "utf-8")


def _text(words: str) -> str:
    return escape(printable(words))


def _scored(network: PointingNetwork, clip: Clip) -> _Scored:
    probabilities, config = score_clip(network, clip), network.config
    tracks = Tracks(clip.landmarks)
    events = find_events(probabilities, tracks, config)
    return _Scored(
        clip,
        Result(
            clip.name,
            events,
            config.threshold,
            None,
            probabilities.max((0, 1)),
            tracks,
            clip.sound.std(1),
        ),
    )


def _curve(scored: list[_Scored], threshold: float) -> str:
    """Of single steps, before gaps are bridged and flickers dropped."""
    probability = np.concatenate([each.result.probability[~each.clip.unsure] for each in scored])
    hits = np.concatenate([each.truth[~each.clip.unsure] for each in scored])[
        np.argsort(-probability)
    ].cumsum()
    recall, precision = hits / max(hits.max(initial=0), 1), hits / np.arange(1, len(hits) + 1)
    figure = Figure((4.2, 3.6), layout="constrained")
    axes, said = figure.subplots(), int((probability >= threshold).sum())
    axes.plot(recall, precision)
    axes.plot(recall[:said][-1:], precision[:said][-1:], "o", label=f"threshold {threshold:g}")
    axes.set(xlim=(0, 1.02), ylim=(0, 1.02), xlabel="recall", ylabel="precision")
    axes.legend(loc="lower left")
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return _inline("png", picture.getvalue())


def _mistakes(scored: list[_Scored]) -> str:
    """The middle of each of the longest runs of wrong steps."""
    wrong = [(each, run) for each in scored if each.clip.video for run in runs(each.wrong)]
    parts = []
    for each, run in sorted(wrong, key=lambda mistake: -len(mistake[1]))[:MOST_MISTAKES]:
        step = run[len(run) // 2]
        [(_, image)] = open_recording(str(each.clip.video)).pictures([step])
        image = annotated(
            image, each.result, step, [event for event in each.result.events if step in event.steps]
        )
        picture = _inline(
            "jpeg", cv2.imencode(".jpg", image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes()
        )
        kind = "Missed" if each.truth[step] else "False"
        caption = f"<b>{kind}</b>, {run.start / RATE:g} to {run.stop / RATE:g} s: {_text(each.clip.name)}"
        parts.append(
            f'<figure><img alt="{kind} point" src="{picture}"><figcaption>{caption}</figcaption></figure>'
        )
    return "".join(parts)


def _timeline(each: _Scored) -> str:
    bands = (
        (each.truth, "#b5e6b5", 0, 100),
        (each.clip.unsure, "#ccc", 0, 100),
        (each.result.pointing, "#d33", 100, 15),
    )
    shapes = [
        f'<rect x="{run.start}" width="{len(run)}" y="{top}" height="{height}" fill="{colour}"/>'
        for flags, colour, top, height in bands
        for run in runs(flags)
    ]
    line = " ".join(
        f"{step + 0.5},{98 - 96 * value:.0f}" for step, value in enumerate(each.result.probability)
    )
    return (
        f'<figure><svg viewBox="0 0 {len(each.truth)} 115" preserveAspectRatio="none">{"".join(shapes)}'
        f'<polyline points="{line}" fill="none" stroke="#135" vector-effect="non-scaling-stroke"/></svg>'
        f"<figcaption>{_text(each.clip.name)}: {len(each.truth) / RATE:g} s,"
        f" {each.wrong.sum()} wrong steps</figcaption></figure>"
    )


def _inline(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
