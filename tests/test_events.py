import numpy as np
import pytest

from pointing_zoo.inference.events import pointing_runs
from pointing_zoo.models.config import ModelConfig
from pointing_zoo.training.metrics import best_threshold, summary, tally


def flags(text):
    return np.array([letter == "#" for letter in text])


@pytest.mark.parametrize(
    ("scores", "rule", "expected"),
    [
        ("##..#...##", {}, [(0, 5), (8, 10)]),
        ("##.##..##", {"max_gap": 0}, [(0, 2), (3, 5), (7, 9)]),
        ("#...###..", {}, [(4, 7)]),
        ("#...###..", {"min_duration": 0}, [(0, 1), (4, 7)]),
        ("#...###..", {"min_duration": 0.8}, []),
        ("#", {}, [(0, 1)]),
    ],
)
def test_gaps_are_bridged_and_flickers_dropped(scores, rule, expected):
    assert [
        (run.start, run.stop) for run in pointing_runs(flags(scores) * 0.9, ModelConfig(**rule))
    ] == expected


def test_metrics_of_a_known_case():
    truth = flags("..######....###.....")
    said = flags("...##.###.........##")
    assert summary(tally(truth, said, np.ones(20, bool))) == pytest.approx(
        {
            "f1": 8 / 16,
            "precision": 4 / 7,
            "recall": 4 / 9,
            "points": 2,
            "points_found": 1,
            "points_split": 1,
            "false_events_a_minute": 15,
            "onset_error_seconds": 0.2,
        }
    )
    tolerant = tally(truth, said, np.ones(20, bool), tolerance=1)
    assert (tolerant["hit"], tolerant["missed"], tolerant["false"]) == (3, 2, 2)
    assert tally(truth, said, ~flags("............###....."))["points"] == 1


def test_the_threshold_moves_only_as_far_as_it_gains():
    scores = np.repeat([0.95, 0.42, 0.42, 0.05], [10, 6, 4, 10])
    clip = [(scores[None, None], np.arange(30) < 16, np.ones(30, bool))]
    assert best_threshold(clip, ModelConfig()) == 0.4
    assert best_threshold(clip, ModelConfig(threshold=0.25)) == 0.25
