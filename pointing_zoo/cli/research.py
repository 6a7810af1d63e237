"""`simulate`, `fit` and `reproduce`."""

import sys
from argparse import Namespace
from pathlib import Path

from pointing_zoo.cli.options import Commands, add_shard, add_threads, command, natural, positive
from pointing_zoo.parallel import usable_cores


def register(commands: Commands) -> None:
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
    parser.add_argument("--sitters", type=natural, default=0, help="people to take four photographs of")
    parser.add_argument("--seed", type=natural, default=0)
    parser.add_argument("--paper", action="store_true", help="the paper's four conditions in turn")
    add_threads(parser)
    add_shard(parser)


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
        args.folder, args.clips, shard, shards, args.threads or usable_cores(), args.sitters
    )
