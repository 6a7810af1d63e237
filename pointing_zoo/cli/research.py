"""`simulate`, `extract`, `fit`, `evaluate` and `reproduce`."""

import argparse
import json
import sys
from argparse import Namespace
from pathlib import Path

from pointing_zoo.cli.options import Commands, add_model, add_threads, command, positive
from pointing_zoo.parallel import usable_cores


def register(commands: Commands) -> None:
    parser = command(commands, evaluate)
    parser.add_argument(
        "data", metavar="DATA", help="a folder with labels.csv, one of Parquet files, corpus or paper"
    )
    parser.add_argument(
        "--split", choices=("train", "validation", "test"), help="default: test if DATA has one, else all"
    )
    parser.add_argument(
        "--tolerance",
        type=natural,
        default=0,
        metavar="STEPS",
        help="left out on each side of a labelled edge",
    )
    parser.add_argument("--sound", choices=("true", "muted", "shuffled"), default="true")
    parser.add_argument("--format", choices=("table", "json"), default="table")
    add_model(parser)

    command(commands, fit, add_help=False).set_defaults(takes_rest=True)

    parser = command(commands, reproduce)
    parser.add_argument("recipe", nargs="?", default="paper-table")
    parser.add_argument("--quick", action="store_true", help="one seed and three epochs: not the result")
    parser.add_argument(
        "--output", type=Path, default=Path("runs/paper-table"), metavar="DIR", help="keeps each run's result"
    )
    add_shard(parser)

    parser = command(commands, simulate)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--clips", type=positive, default=100)
    parser.add_argument("--seed", type=natural, default=0)
    parser.add_argument("--paper", action="store_true", help="the paper's four conditions in turn")
    add_threads(parser)
    add_shard(parser)

    parser = command(commands, extract)
    parser.add_argument("folder", type=Path, help="of videos and labels")
    parser.add_argument("--output", type=Path, metavar="DIR", help="also save the data set there, as Parquet")
    add_shard(parser)


def natural(text: str) -> int:
    if int(text) < 0:
        raise argparse.ArgumentTypeError("must not be negative")
    return int(text)


def add_shard(parser: argparse.ArgumentParser) -> None:
    def shard(text: str) -> tuple[int, int]:
        number, count = map(int, text.split("/"))
        if not 1 <= number <= count:
            raise argparse.ArgumentTypeError("must run from 1/N to N/N")
        return number - 1, count

    parser.add_argument(
        "--shard", type=shard, default=(0, 1), metavar="K/N", help="do the Kth of N shares of the work"
    )


def evaluate(args: Namespace) -> None:
    """Score a checkpoint on labelled recordings."""
    import yaml

    from pointing_zoo.data.loading import load_clips
    from pointing_zoo.inference.detector import Detector
    from pointing_zoo.training import evaluation

    network = Detector.from_pretrained(args.model, device=args.device).network
    text = json.dumps(
        evaluation.evaluate(network, load_clips(args.data, args.split), args.tolerance, args.sound)
    )
    rounded = json.loads(text, parse_float=lambda number: round(float(number), 3))
    print(
        text
        if args.format == "json"
        else yaml.safe_dump(rounded, sort_keys=False, allow_unicode=True).rstrip()
    )


def fit(args: Namespace) -> None:
    """Train a checkpoint from a recipe: fit --config recipes/NAME.yaml [overrides]."""
    from pointing_zoo.training import fitting

    fitting.fit(args.rest)


def reproduce(args: Namespace) -> None:
    """Run the paper's experiments on simulated clips, and print the tables."""
    from pointing_zoo.training.paper_table import Runs, read_recipe
    from pointing_zoo.training.recipes import find_recipe
    from pointing_zoo.training.table_text import tables

    recipe = read_recipe(find_recipe(args.recipe))
    runs = Runs(recipe.quick() if args.quick else recipe, args.output)
    runs.run_all(*args.shard)
    if missing := runs.missing():
        print(
            f"{missing} runs of other shards are still missing; run this again when they are done.",
            file=sys.stderr,
        )
    else:
        print(tables(runs, args.quick))


def simulate(args: Namespace) -> None:
    """Render labelled clips of people who point, and do other things, and speak."""
    from pointing_zoo.simulation.corpus import Corpus

    shard, shards = args.shard
    Corpus(args.seed, args.paper).write(
        args.folder, args.clips, shard, shards, args.threads or usable_cores()
    )


def extract(args: Namespace) -> None:
    """Cache the landmarks and sound of a labelled folder."""
    from pointing_zoo.data.clips import make_clips
    from pointing_zoo.data.labels import read_folder
    from pointing_zoo.data.loading import build, save_parquet

    shard, shards = args.shard
    for _ in make_clips(read_folder(args.folder)[shard::shards]):
        pass
    if args.output:
        save_parquet(build(args.folder), args.output)
