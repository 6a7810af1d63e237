"""Score every checkpoint in hub/ on real clips, and rewrite its card and its reference output.

The grounded checkpoint's simulated clips are videos, so they are scored again too, if the cache has them.
"""

import argparse
from pathlib import Path

from pointing_zoo import PointingFrameModel
from pointing_zoo.cli.predict import DEMO_CLIP
from pointing_zoo.data.loading import load_clips
from pointing_zoo.data.sources import SCENES, video_folder
from pointing_zoo.models.zoo import bundled_checkpoints
from pointing_zoo.training.evaluation import card_scores, evaluate, rounded

REFERENCE = Path(__file__).parent.parent / "tests" / "reference.json"
COLUMNS = (
    "Checkpoint",
    "Real F1 (95% interval)",
    "Strict",
    "Points found",
    "Split",
    "False events a minute",
    "Simulated F1",
)
KEPT = ("clips", "f1", "f1_interval", "points", "points_found", "points_split", "false_events_a_minute")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="of real videos, with labels.csv")
    clips, lines = load_clips(parser.parse_args().folder), []
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    for name, folder in bundled_checkpoints().items():
        model = PointingFrameModel.from_pretrained(folder)
        figures = evaluate(model.network, clips, tolerance=1)
        real = rounded({key: figures[key] for key in KEPT}, 4)
        model.remember(real=real)
        if model.network.config.scene and video_folder(SCENES).is_dir():
            timed = [clip for clip in load_clips(SCENES) if not clip.unsure.all()]
            model.remember(test={"simulated": True, **card_scores(model.network, timed)})
        model.save_pretrained(folder)
        lines.append(f'  "{name}": {model.predict(DEMO_CLIP).probability.astype(float).round(3).tolist()}')
        cells = (
            f"`{name}`",
            "{:.3f} ({:.2f} to {:.2f})".format(real["f1"], *real["f1_interval"]),
            f"{evaluate(model.network, clips)['f1']:.3f}",
            f"{real['points_found']} of {real['points']}",
            str(real["points_split"]),
            f"{real['false_events_a_minute']:.1f}",
            f"{model.record['test']['true']['f1']:.3f}",
        )
        print(f"| {' | '.join(cells)} |")
    REFERENCE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
