"""`stream`."""

import json
import signal
from argparse import Namespace
from contextlib import closing
from typing import TYPE_CHECKING

from pointing_zoo.cli.options import Commands, add_model, add_settings, command, report, settings
from pointing_zoo.errors import MediaError

if TYPE_CHECKING:
    from pointing_zoo.inference.live_events import LiveEvent


def register(commands: Commands) -> None:
    parser = command(commands, stream)
    parser.add_argument("source", help="camera, camera:NAME, an address such as rtsp://..., a video or a bag")
    parser.add_argument("--microphone", metavar="NAME", help="to go with a camera, such as default")
    parser.add_argument("--format", choices=("table", "jsonl"), type=str.lower, default="table")
    add_settings(parser)
    add_model(parser)


def stream(args: Namespace) -> None:
    """Print the start and the end of each point as it happens."""
    from pointing_zoo.inference.detector import Detector
    from pointing_zoo.media import inputs, live
    from pointing_zoo.media.opening import open_recording

    def show(events: list["LiveEvent"]) -> None:
        for event in events:
            print(json.dumps(event.to_dict()) if args.format == "jsonl" else _line(event), flush=True)

    source, recording = inputs.live_input(args.source), None
    if source:
        arrivals = live.receive([source, *map(inputs.microphone, filter(None, [args.microphone]))])
    elif args.microphone:
        raise MediaError("--microphone goes with a camera or a network stream, not a file")
    else:
        arrivals = live.replay(recording := open_recording(args.source))
    detector = Detector.from_pretrained(args.model, device=args.device)
    running = detector.stream(drop=bool(source), **settings(args))
    # A signal only sets a flag, so that no step is left half done.
    signals, status = [], running.status
    handlers = {
        n: signal.signal(n, lambda number, _: signals.append(number)) for n in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        with closing(arrivals):
            for arrival in arrivals:
                show(running.push(arrival) + (running.poll() if source else []))
                if source and status != (status := running.status):
                    report(status)
                if signals:
                    break
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        show(running.close())
    if recording and recording.damage:
        raise MediaError(f"{args.source}: incomplete: {recording.damage}")


def _line(event: "LiveEvent") -> str:
    span = f"from {event.start:.1f} s" + (f" to {event.end:.1f} s" if event.end is not None else "")
    x, y = event.ray.direction
    about = f"person {event.track}, {event.arm} arm, towards ({x:+.2f}, {y:+.2f})"
    return f"{event.type:5}  {span}: {about}, confidence {event.confidence:.2f}"
