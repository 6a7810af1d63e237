"""One picture of a result: the peak frames, the timeline and the speech."""

import warnings
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure, SubFigure

from pointing_zoo.clock import RATE
from pointing_zoo.inference.drawing import annotated
from pointing_zoo.inference.result import Result
from pointing_zoo.media.opening import open_recording
from pointing_zoo.storage import replacing

MOST_FRAMES = 4
QUIET = -70  # decibels


def save_plot(result: Result, path: str | Path) -> None:
    figure = Figure((10, 6.2), layout="constrained")
    figure.suptitle(Path(result.file).name + (" (incomplete)" if result.incomplete else ""), parse_math=False)
    top, bottom = figure.subfigures(2, 1, height_ratios=(1.1, 1), squeeze=False)[:, 0]
    _peak_frames(top, result)
    _timeline(bottom, result)
    save_figure(figure, Path(path))


def save_figure(figure: Figure, path: Path) -> None:
    with replacing(path) as partial, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name in a script that the font lacks
        figure.savefig(partial, dpi=100)


def _peak_frames(figure: SubFigure, result: Result) -> None:
    """The surest events, in order of time; without any, the step that came nearest."""
    surest = sorted(result.events, key=lambda event: -event.confidence)[:MOST_FRAMES]
    peaks = [event.peak_step for event in surest] or [int(result.probability.argmax())]
    panels = figure.subplots(1, len(set(peaks)), squeeze=False)[0]
    for axes, (step, image) in zip(panels, open_recording(result.file).pictures(peaks), strict=True):
        axes.imshow(annotated(image, result, step, [event for event in surest if step in event.steps]))
        axes.set_title(
            f"{'peak' if surest else 'no pointing; highest score'} at {step / RATE:.1f} s", size=10
        )
        axes.set_axis_off()


def _timeline(figure: SubFigure, result: Result) -> None:
    scores, speech = figure.subplots(2, 1, sharex=True, squeeze=False, height_ratios=(2, 1))[:, 0]
    edges = np.arange(len(result.probability) + 1) / RATE
    scores.broken_barh(
        [(event.start, event.end - event.start) for event in result.events], (0, 1), color="#c6ecc6"
    )
    scores.stairs(result.probability, edges, baseline=None, linewidth=2)
    scores.axhline(result.threshold, color="grey", linestyle=":")
    scores.set(ylim=(-0.03, 1.03), ylabel="pointing", xlim=(0, edges[-1]))
    decibels = 20 * np.log10(result.loudness.clip(10 ** (QUIET / 20)))
    speech.stairs(decibels, edges, baseline=QUIET, fill=True, color="#e8a04c")
    speech.set(ylim=(QUIET, 0), ylabel="sound, dB", xlabel="seconds")
