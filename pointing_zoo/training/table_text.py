"""The results of a table recipe as Markdown."""

import numpy as np

from pointing_zoo.models.card import HEADS
from pointing_zoo.training.paper_table import Experiment, Row, Runs

PREFACE = (
    "Frame F1 on **simulated** test clips: mean ± standard deviation over {seeds}. Our rows use the gesture\n"
    "stream, without the paper's scene and text. Figures marked *paper* are Nakagawa et al.'s, on their own\n"
    "real clips, and cannot be compared with ours directly."
)
QUICK = "**Quick run: one seed and three epochs. This checks the set-up; it is not the result.**"


def tables(runs: Runs, quick: bool) -> str:
    seeds = len(runs.recipe.seeds)
    parts = [QUICK] * quick + [PREFACE.format(seeds=f"{seeds} seed{'s' * (seeds > 1)}")]
    for experiment in runs.recipe.experiments:
        parts += [f"### {experiment.title}", _table(runs, experiment)]
    return "\n\n".join([*parts, f"The runs took {runs.minutes():.0f} minutes in all."])


def _table(runs: Runs, experiment: Experiment) -> str:
    ours = experiment.conditions
    theirs = [condition for condition in ours if any(condition in row.paper for row in experiment.rows)]
    lines = [
        ["Speech", "Head", *map(str.capitalize, ours), *(f"*Paper: {condition}*" for condition in theirs)]
    ]
    lines.append(["---"] * len(lines[0]))
    for row in experiment.rows:
        results = runs.results(experiment, row)
        cells = [_spread([result["f1"][condition] for result in results]) for condition in ours]
        published = [f"*{row.paper[condition]}*" if condition in row.paper else "" for condition in theirs]
        lines.append([row.speech, _head(row), *cells, *published])
    lines.append(
        [
            "always yes",
            "",
            *(f"{runs.always_yes(experiment, each):.3f}" for each in ours),
            *[""] * len(theirs),
        ]
    )
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _head(row: Row) -> str:
    return (
        HEADS[row.head]
        + ", no hands" * (not row.hands)
        + ", ordinary initialisation" * (not row.noisy_identity)
    )


def _spread(scores: list[float]) -> str:
    return f"{np.mean(scores):.3f}" + (f" ± {np.std(scores, ddof=1):.3f}" if len(scores) > 1 else "")
