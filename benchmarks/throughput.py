"""Time `pointing-zoo predict` and a baseline's command, side by side, on a looped video.

Each command runs on the video's first frame, which is its start-up, and on the loop. Warm
throughput is the loop's steps over the difference. Both must print a JSON line with "pointing".
"""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av


def write_loop(video: Path, path: Path, seconds: float) -> None:
    """Copy the packets over and over, so that decoding costs what the original's does."""
    with av.open(str(video)) as source, av.open(str(path), "w") as output:
        streams = [*source.streams.video[:1], *source.streams.audio[:1]]
        copies = {stream.index: output.add_stream_from_template(stream) for stream in streams}
        lap = source.duration / av.time_base + 0.05  # a margin, so that timestamps keep rising
        for number in range(int(seconds / lap) + 1):
            source.seek(0)
            for packet in source.demux(streams):
                if packet.size and number * lap + packet.dts * packet.time_base <= seconds:
                    shift = round(number * lap / packet.time_base)
                    packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                    packet.stream = copies[packet.stream_index]
                    output.mux(packet)


def timed(command: list[str], video: Path) -> tuple[float, int]:
    start = time.perf_counter()
    done = subprocess.run([*command, str(video)], capture_output=True, check=True)
    return time.perf_counter() - start, len(json.loads(done.stdout)["pointing"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    parser.add_argument("baseline", help="its command, quoted; the video's path is appended")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    ours = [sys.executable, "-m", "pointing_zoo", "predict", "--format", "jsonl"]
    commands = {"pointing-zoo": ours, "baseline": shlex.split(args.baseline)}
    start_ups, rates = ({name: [] for name in commands} for _ in range(2))
    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder, "short.mp4"), Path(folder, "long.mp4")
        write_loop(args.video, short, 0)
        write_loop(args.video, long, args.seconds)
        for _ in range(args.repeats):
            for name, command in commands.items():
                (start_up, few), (whole, steps) = timed(command, short), timed(command, long)
                start_ups[name].append(start_up)
                rates[name].append((steps - few) / (whole - start_up))
    for name in commands:
        start_up, rate = statistics.median(start_ups[name]), statistics.median(rates[name])
        print(f"{name:12}  start-up {start_up:.1f} s  warm {rate:.1f} steps/s")
    ratios = [ours / theirs for ours, theirs in zip(*rates.values(), strict=True)]
    print(f"warm throughput: {statistics.median(ratios):.2f}x (from {min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
