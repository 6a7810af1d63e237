"""`resolve` and `plan`."""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from pointing_zoo.cli.options import Commands, command, natural, report
from pointing_zoo.errors import PointingZooError, printable


def register(commands: Commands) -> None:
    parser = command(commands, resolve)
    parser.add_argument("trials", type=Path, metavar="TRIALS.jsonl")
    parser.add_argument("--objects", type=Path, required=True, metavar="OBJECTS.json")
    parser.add_argument("--format", choices=("table", "jsonl"), type=str.lower, default="table")
    parser.add_argument("--plot", type=Path, metavar="DIR", help="draw each trial's map there")

    parser = command(commands, plan)
    parser.add_argument("instruction", help='in Japanese or English, such as "Bring me the cup"')
    parser.add_argument("--seed", type=natural, default=0, help="of where things lie, and which skills fail")
    parser.add_argument("--failure-rate", type=float, default=0.2)
    parser.add_argument("--pointed-at", metavar="OBJECT", help="as if a point at this had been resolved")
    parser.add_argument("--endpoint", metavar="URL", help="of an OpenAI-compatible planner (default: search)")
    parser.add_argument("--planner-model", default="gpt-4", metavar="NAME", help="default: %(default)s")


def resolve(args: Namespace) -> int:
    """Rank a map's objects for each trial of pointing and words."""
    from pointing_zoo.media.files import PLOT
    from pointing_zoo.robot import exophora
    from pointing_zoo.robot.trials import read_objects, read_trials

    objects, failed = read_objects(args.objects), False
    for number, cues in read_trials(args.trials):
        try:
            if isinstance(cues, PointingZooError):
                raise cues
            ranking = exophora.resolve(objects, cues)
        except PointingZooError as error:
            failed = True
            report(f"{args.trials}: line {number}: {error}")
            line: dict[str, Any] = {"ranking": [], "probability": [], "error": str(error)}
        else:
            line = {"ranking": [each.id for each in ranking.objects], "probability": ranking.probability}
            if args.plot:
                from pointing_zoo.robot.map_plot import save_map

                save_map(ranking, cues, args.plot / f"{args.trials.stem}-{number}{PLOT}")
        best = ", ".join(
            f"{name} ({p:.3f})" for name, p in zip(line["ranking"][:3], line["probability"], strict=False)
        )
        print(json.dumps(line) if args.format == "jsonl" else printable(f"line {number}: {best or 'failed'}"))
    return int(failed)


def plan(args: Namespace) -> int:
    """Carry out an instruction in a simulated home, a skill at a time."""
    from pointing_zoo.robot.endpoint import EndpointPlanner
    from pointing_zoo.robot.engine import run
    from pointing_zoo.robot.home import SimulatedHome
    from pointing_zoo.robot.search import search
    from pointing_zoo.robot.skills import Planner, Task

    home = SimulatedHome(args.seed, args.failure_rate)
    referent = home.position(args.pointed_at) if args.pointed_at else None
    task = Task.of(args.instruction, home.knowledge(), category=args.pointed_at, referent=referent)
    planner: Planner = EndpointPlanner(args.endpoint, args.planner_model) if args.endpoint else search
    print(task.knowledge.place_prompt(), end="\n\n")
    outcome = run(task, home, planner, on_turn=lambda turn: print(printable(": ".join(turn)), flush=True))
    print(outcome.reason)
    return int(not outcome.delivered)
