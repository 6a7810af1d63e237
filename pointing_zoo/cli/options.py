"""What several commands share."""

import argparse
import sys
from collections.abc import Callable
from typing import Any, TypeAlias

from pointing_zoo.errors import printable
from pointing_zoo.models.zoo import DEFAULT

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def command(
    commands: Commands, run: Callable[[argparse.Namespace], int | None], add_help: bool = True
) -> argparse.ArgumentParser:
    """A subcommand with its function's name and docstring."""
    parser = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__, add_help=add_help)
    parser.set_defaults(run=run)
    return parser


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", default=DEFAULT, help="a bundled name, a folder or a Hub id (default: %(default)s)"
    )
    parser.add_argument("--device", default="auto", help="cpu, cuda, ... (default: a GPU if it helps)")


def add_threads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=positive, help="default: one a core")


def add_settings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threshold", type=float, help="from 0 to 1 (default: the checkpoint's)")
    parser.add_argument("--min-duration", type=float, metavar="SECONDS", help="of the shortest event")
    parser.add_argument("--max-gap", type=float, metavar="SECONDS", help="of the longest dip to bridge")
    add_threads(parser)


def settings(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("threshold", "min_duration", "max_gap", "threads")}


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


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


def add_overwrite(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--overwrite", action="store_true", help="replace what is already there")


def report(problem: object) -> None:
    print(f"pointing-zoo: {printable(str(problem))}", file=sys.stderr)
