"""`predict` and `demo`."""

from argparse import Namespace
from pathlib import Path

from pointing_zoo.cli.options import (
    Commands,
    add_model,
    add_overwrite,
    add_settings,
    command,
    report,
    settings,
)
from pointing_zoo.errors import FileInTheWayError, LabelError, MediaError
from pointing_zoo.media.files import OVERLAY, PLOT, expand, output_places

DEMO_CLIP = Path(__file__).with_name("demo.mp4")  # clip 6762 of `simulate --paper --seed 1`


def register(commands: Commands) -> None:
    parsers = command(commands, demo), command(commands, predict)
    parsers[1].add_argument("files", nargs="+", metavar="FILE", help="a video, a folder or a pattern")
    for parser in parsers:
        parser.add_argument(
            "--format",
            choices=("table", "jsonl", "csv", "eaf", "textgrid"),
            type=str.lower,
            default="table",
            help="eaf and textgrid write a file for each video",
        )
        parser.add_argument(
            "--plot", action="store_true", help=f"write the timeline and peak frames to NAME{PLOT}"
        )
        parser.add_argument(
            "--overlay",
            action="store_true",
            help=f"write the video with skeleton, ray and score to NAME{OVERLAY}",
        )
        parser.add_argument(
            "--output", type=Path, default=Path(), metavar="DIR", help="where files go (default: here)"
        )
        words = parser.add_argument_group("words and objects")
        words.add_argument("--transcribe", action="store_true", help="add what was said around each event")
        words.add_argument("--text", help="what was said, instead of a transcript")
        words.add_argument("--whisper", metavar="NAME", help="default: openai/whisper-base")
        words.add_argument("--language", help="such as ja or en (default: whichever of those two is heard)")
        words.add_argument(
            "--objects", action="store_true", help="add the box and name of what is pointed at"
        )
        add_settings(parser)
        add_model(parser)
        add_overwrite(parser)


def demo(args: Namespace) -> int:
    """Run `predict` on a short simulated clip."""
    args.files = [str(DEMO_CLIP)]
    return predict(args)


def predict(args: Namespace) -> int:
    """Find when, with which arm and in which direction a person points."""
    from tqdm import tqdm

    from pointing_zoo.inference.detector import Detector
    from pointing_zoo.inference.outputs import Outputs

    outputs = Outputs(args.format, args.output, args.plot, args.overlay, args.overwrite)
    detector, files = Detector.from_pretrained(args.model, device=args.device), list(expand(args.files))
    words = {name: getattr(args, name) for name in ("text", "whisper", "language")}
    words["transcribe"], finder = args.transcribe or args.objects or any(words.values()), None
    if args.objects:
        from pointing_zoo.robot.sight import ObjectFinder

        finder = ObjectFinder()
    outputs.begin()
    failed, placed = False, list(zip(files, output_places(files), strict=True))
    for file, place in tqdm(placed, unit="file", leave=False, disable=len(files) == 1 or None):
        try:
            outputs.check(place)
            result = detector.predict(file, progress=True, **settings(args), **words)
            result = finder(result) if finder else result
            outputs.write(result, place)
            if result.incomplete:
                raise MediaError(f"{file}: incomplete: {result.incomplete}")
        except (MediaError, LabelError, FileInTheWayError) as error:
            failed = True
            with tqdm.external_write_mode():
                report(error)
    return int(failed)
