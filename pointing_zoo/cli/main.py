"""The parser, and how failures reach the user."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from pointing_zoo.cli import own_data, predict, research, robot, stream, zoo
from pointing_zoo.cli.options import report
from pointing_zoo.errors import PointingZooError, missing_extra


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        "pointing-zoo", description="Tell when a person is pointing, from video and speech."
    )
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for module in (predict, stream, zoo, own_data, research, robot):
        module.register(commands)
    args, rest = parser.parse_known_args(argv)
    args.rest = rest
    if args.rest and not getattr(args, "takes_rest", False):
        parser.error(f"unrecognized arguments: {' '.join(args.rest)}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return args.run(args) or 0
    except BrokenPipeError:  # as after `| head`; without this Python complains again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (PointingZooError, OSError) as error:
        report(error)
    except ModuleNotFoundError as error:
        if not (advice := missing_extra(error)):
            raise
        report(advice)
    except KeyboardInterrupt:
        return 130
    return 1
