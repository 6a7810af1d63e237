"""`check`, `finetune`, `evaluate` and `extract`: the commands that read labels."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from pointing_zoo.cli.options import Commands, add_model, add_overwrite, add_shard, command, natural
from pointing_zoo.errors import PointingZooError
from pointing_zoo.labels.choice import LabelChoice
from pointing_zoo.models.zoo import CONFIG, DEFAULT, WEIGHTS
from pointing_zoo.storage import refuse_to_replace


def register(commands: Commands) -> None:
    add_data(command(commands, check))

    parser = add_data(command(commands, finetune))
    parser.add_argument(
        "--output", type=Path, required=True, metavar="DIR", help="the folder for the new checkpoint"
    )
    parser.add_argument(
        "--model", default=DEFAULT, help="the checkpoint to start from (default: %(default)s)"
    )
    parser.add_argument(
        "--speech", choices=("segment", "mfcc", "mel"), help="add or change the speech feature"
    )
    parser.add_argument("--folds", type=natural, default=0, help="also cross-validate, with so many folds")
    add_overwrite(parser)

    parser = add_data(command(commands, evaluate), "; or one of Parquet files, or corpus, paper or scenes")
    parser.add_argument(
        "--split", choices=("train", "validation", "test"), help="default: test if DATA names one, else all"
    )
    parser.add_argument(
        "--tolerance",
        type=natural,
        default=0,
        metavar="STEPS",
        help="left out on each side of a labelled edge",
    )
    parser.add_argument("--sound", choices=("true", "muted", "shuffled"), default="true")
    parser.add_argument(
        "--without",
        action="append",
        default=[],
        choices=("words", "gesture"),
        help="hide from a scene stream",
    )
    parser.add_argument("--stream", action="store_true", help="push the videos frame by frame, as if live")
    parser.add_argument("--format", choices=("table", "json"), default="table")
    parser.add_argument(
        "--report", type=Path, metavar="FILE.html", help="write a page of curves, timelines and mistakes"
    )
    add_model(parser)
    add_overwrite(parser)

    parser = add_data(command(commands, extract))
    parser.add_argument("--output", type=Path, metavar="DIR", help="also save the data set there, as Parquet")
    add_shard(parser)
    add_overwrite(parser)


def add_data(parser: ArgumentParser, more: str = "") -> ArgumentParser:
    parser.add_argument("data", metavar="DATA", help=f"a folder of videos and label files{more}")
    group = parser.add_argument_group("labels")
    group.add_argument("--tier", action="append", default=[], help="the tier with pointing; may be repeated")
    group.add_argument("--values", nargs="+", default=[], help="the values that mean pointing; '*' is all")
    group.add_argument("--frame-rate", type=float, help="of a Label Studio project")
    group.add_argument(
        "--labels", metavar="PATH", help="a label file or folder to read instead of those in DATA"
    )
    return parser


def label_options(args: Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("tier", "values", "frame_rate", "labels")}


def check(args: Namespace) -> int:
    """List every problem in a folder of videos and labels, and sum it up."""
    from pointing_zoo.data.checking import check_folder

    findings = check_folder(Path(args.data), LabelChoice(**label_options(args)))
    print(findings)
    return int(bool(findings.errors))


def finetune(args: Namespace) -> None:
    """Tune a checkpoint on your own recordings, and say whether that helped."""
    for name in (WEIGHTS, CONFIG):
        refuse_to_replace(args.output / name, args.overwrite)
    args.output.mkdir(parents=True, exist_ok=True)  # so that a bad path fails before the work
    from pointing_zoo import PointingFrameModel

    model = PointingFrameModel.from_pretrained(args.model)
    print(model.finetune(args.data, speech=args.speech, folds=args.folds, **label_options(args)))
    model.save_pretrained(args.output)
    print(f"Saved in {args.output}")


def evaluate(args: Namespace) -> None:
    """Score a checkpoint on labelled recordings."""
    import yaml

    from pointing_zoo.data.loading import load_clips
    from pointing_zoo.inference.detector import Detector
    from pointing_zoo.training import evaluation
    from pointing_zoo.training.stream_evaluation import evaluate_stream

    if args.report:
        refuse_to_replace(args.report, args.overwrite)
    if args.stream and (args.report or args.without or args.sound != "true"):
        raise PointingZooError("--stream goes with none of --report, --without and --sound")
    detector = Detector.from_pretrained(args.model, device=args.device)
    network = detector.network
    clips = evaluation.with_sound(
        load_clips(args.data, args.split, LabelChoice(**label_options(args))), args.sound
    )
    if args.stream:
        figures = evaluate_stream(detector, clips, args.tolerance)
    else:
        figures = evaluation.evaluate(network, clips, args.tolerance, args.without)
    table = yaml.safe_dump(evaluation.rounded(figures, 3), sort_keys=False, allow_unicode=True).rstrip()
    print(json.dumps(figures) if args.format == "json" else table)
    if args.report:
        from pointing_zoo.training.report import write_report

        write_report(
            args.report,
            f"{Path(args.model).name} on {Path(args.data).resolve().name}",
            network,
            clips,
            figures,
        )


def extract(args: Namespace) -> None:
    """Cache the landmarks and sound of a labelled folder."""
    from pointing_zoo.data.clips import make_clips
    from pointing_zoo.data.loading import build, parquet_files, save_parquet
    from pointing_zoo.labels.folder import read_folder

    for path in parquet_files(args.output).values() if args.output else ():
        refuse_to_replace(Path(path), args.overwrite)
    (shard, shards), choice = args.shard, LabelChoice(**label_options(args))
    for _ in make_clips(read_folder(Path(args.data), choice)[shard::shards]):
        pass
    if args.output:
        save_parquet(build(Path(args.data), choice=choice), args.output)
