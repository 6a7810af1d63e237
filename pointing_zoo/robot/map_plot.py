"""The map from above, with a trial's ray, region and scores."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from pointing_zoo.inference.plot import save_figure
from pointing_zoo.robot.exophora import Cues, Ranking, demonstrative_region

MOST_NAMED = 5


def save_map(ranking: Ranking, cues: Cues, path: Path) -> None:
    positions = np.array([each.position for each in ranking.objects])
    people = {name: at for name, at in (("speaker", cues.speaker), ("robot", cues.robot)) if at is not None}
    everything = np.array([*positions, *people.values()])
    low, high = everything.min(0) - 1, everything.max(0) + 1
    figure = Figure((7, 6.5), layout="constrained")
    axes = figure.subplots()
    if (region := demonstrative_region(cues)) is not None:
        x, y = np.meshgrid(*np.linspace(low[:2], high[:2], 100).T)
        logs = region(np.dstack([x, y, np.full_like(x, np.median(positions[:, 2]))]))
        axes.contourf(x, y, np.exp(logs - logs.max()), 12, cmap="Blues", vmax=2)
    if cues.eye is not None and cues.direction is not None:
        ends = cues.eye + np.outer([0, 10 * np.linalg.norm(high - low)], cues.direction)
        axes.plot(*ends.T[:2], color="tab:red", label="ray")
    sizes = 25 + 500 * np.array(ranking.probability)
    axes.scatter(positions[:, 0], positions[:, 1], s=sizes, color="tab:orange", edgecolors="black", zorder=3)
    for each, probability in list(zip(*ranking, strict=True))[:MOST_NAMED]:
        text = f"{each.id}: {probability:.2f}"
        axes.annotate(text, tuple(each.position[:2]), (8, 10), textcoords="offset points", parse_math=False)
    for (name, at), marker in zip(people.items(), "^s", strict=False):
        axes.plot(*at[:2], marker, color="black", label=name)
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal", xlabel="x, m", ylabel="y, m")
    axes.set_title(
        f"{cues.demonstrative or 'no demonstrative'}, {cues.category or 'no name'}", parse_math=False
    )
    if people:
        axes.legend()
    save_figure(figure, path)
