"""`models`, `download`, `export` and `publish`."""

from argparse import Namespace
from pathlib import Path

from pointing_zoo.cli.options import Commands, add_overwrite, command
from pointing_zoo.models.zoo import DEFAULT, WEIGHTS, bundled_checkpoints
from pointing_zoo.storage import refuse_to_replace


def register(commands: Commands) -> None:
    command(commands, models)
    parser = command(commands, download)
    parser.add_argument(
        "folder", nargs="?", type=Path, help="to carry to an offline machine (default: the cache)"
    )
    parser = command(commands, export)
    parser.add_argument("--model", default=DEFAULT, help="a bundled name, a folder or a Hub id")
    parser.add_argument("--output", type=Path, metavar="FILE", help="default: NAME.onnx")
    add_overwrite(parser)
    parser = command(commands, publish)
    parser.add_argument("owner", help="your user or organisation on the Hub")
    parser.add_argument("--private", action="store_true")


def models(args: Namespace) -> None:
    """List the bundled checkpoints, with size and scores."""
    from pointing_zoo.models.card import read_record

    print(f"{'name':24} {'size':>7}  F1 on real clips (development)  F1 on simulated test clips")
    for name, folder in bundled_checkpoints().items():
        record = read_record(folder) or {}
        real, test = (
            f"{each['f1']:.3f}" if each else "-"
            for each in (record.get("real"), record.get("test", {}).get("true"))
        )
        print(f"{name:24} {(folder / WEIGHTS).stat().st_size / 1e6:4.1f} MB  {real:30}  {test}")


def download(args: Namespace) -> None:
    """Fetch the landmark models, so that nothing needs a network later."""
    from pointing_zoo.features import weights

    print(f"The landmark models are in {weights.download(args.folder)}")
    if args.folder:
        print("Copy that folder to the offline machine, and set POINTING_ZOO_LANDMARKS to its path there.")


def export(args: Namespace) -> None:
    """Write a gesture checkpoint as an ONNX graph."""
    name = f"{Path(args.model).resolve().name}.onnx"
    path = (args.output or Path()) / name if (args.output or Path()).is_dir() else args.output
    refuse_to_replace(path, args.overwrite)
    from pointing_zoo.models import checkpoint
    from pointing_zoo.models.export import export_onnx

    export_onnx(checkpoint.load(checkpoint.locate(args.model)), path)
    print(f"Saved in {path}")


def publish(args: Namespace) -> None:
    """Upload the bundled checkpoints and the data set to the Hugging Face Hub."""
    from pointing_zoo.training.publishing import publish_zoo

    for address in publish_zoo(args.owner, args.private):
        print(address)
