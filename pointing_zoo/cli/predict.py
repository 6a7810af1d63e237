"""`predict` and `demo`."""

from argparse import Namespace
from pathlib import Path

from pointing_zoo.cli.options import Commands, add_model, add_threads, command, report
from pointing_zoo.errors import MediaError
from pointing_zoo.media.files import OVERLAY, PLOT, expand, output_stems

DEMO_CLIP = Path(__file__).with_name("demo.mp4")


def register(commands: Commands) -> None:
    parsers = command(commands, demo), command(commands, predict)
    parsers[1].add_argument("files", nargs="+", metavar="FILE", help="a video, a folder or a pattern")
    for parser in parsers:
        parser.add_argument("--format", choices=("table", "jsonl", "csv"), default="table")
        parser.add_argument(
            "--plot", action="store_true", help=f"write the timeline and peak frames to NAME{PLOT}"
        )
        parser.add_argument(
            "--overlay",
            action="store_true",
            help=f"write the video with skeleton, ray and score to NAME{OVERLAY}",
        )
        parser.add_argument(
            "--output", type=Path, default=Path(), metavar="DIR", help="where those go (default: here)"
        )
        parser.add_argument("--threshold", type=float, help="from 0 to 1 (default: the checkpoint's)")
        parser.add_argument("--min-duration", type=float, metavar="SECONDS", help="of the shortest event")
        parser.add_argument("--max-gap", type=float, metavar="SECONDS", help="of the longest dip to bridge")
        add_model(parser)
        add_threads(parser)


def demo(args: Namespace) -> int:
    """Run `predict` on a short simulated clip."""
    args.files = [str(DEMO_CLIP)]
    return predict(args)


def predict(args: Namespace) -> int:
    """Find when, with which arm and in which direction a person points."""
    from tqdm import tqdm

    from pointing_zoo.inference.detector import Detector
    from pointing_zoo.inference.overlay import save_overlay
    from pointing_zoo.inference.reports import CSV_HEADER, FORMATS

    detector, files = Detector.from_pretrained(args.model, device=args.device), list(expand(args.files))
    settings = {name: getattr(args, name) for name in ("threshold", "min_duration", "max_gap", "threads")}
    if args.format == "csv":
        print(CSV_HEADER)
    problems = 0
    named = list(zip(files, output_stems(files), strict=True))
    for file, stem in tqdm(named, unit="file", leave=False, disable=len(files) == 1 or None):
        try:
            result = detector.predict(file, progress=True, **settings)
            with tqdm.external_write_mode():
                print(FORMATS[args.format](result), flush=True)
            if args.plot:
                from pointing_zoo.inference.plot import save_plot

                save_plot(result, args.output / f"{stem}{PLOT}")
            if args.overlay:
                save_overlay(result, args.output / f"{stem}{OVERLAY}")
            if result.incomplete:
                raise MediaError(f"{file}: incomplete: {result.incomplete}")
        except MediaError as error:
            problems += 1
            with tqdm.external_write_mode():
                report(error)
    return int(problems > 0)
