"""Time commands and Python calls on small and large inputs, made from one video. It runs on Linux."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

import av
import cv2
from throughput import write_loop

from pointing_zoo.features.weights import download
from pointing_zoo.media.video import Video

WARM = """
import sys, time
from pointing_zoo import Detector
detector = Detector.from_pretrained()
detector.predict(sys.argv[1])
started = time.perf_counter()
detector.predict(sys.argv[1])
print(time.perf_counter() - started)
"""


def recode(video: Path, path: Path, size: tuple[int, int], codec: str, frames: int) -> Path:
    """At 30 frames a second, silent. Done apart, because children inherit this process's peak memory."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(_recode, video, path, size, codec, frames).result()


def _recode(video: Path, path: Path, size: tuple[int, int], codec: str, frames: int) -> Path:
    with av.open(str(path), "w") as output:
        stream = output.add_stream(codec, 30, options={"preset": "superfast"})
        stream.cctx.width, stream.cctx.height = size
        for frame in islice(Video(video).frames(), frames):
            output.mux(stream.encode(av.VideoFrame.from_ndarray(cv2.resize(frame.picture(), size), "rgb24")))
        output.mux(stream.encode())
    return path


def row(name: str, *arguments: object, own_clock: bool = False) -> None:
    """With `own_clock`, the program prints its seconds."""
    with tempfile.TemporaryFile() as printed:
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)], stdout=printed, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        printed.seek(0)
        seconds = float(printed.read()) if own_clock else time.perf_counter() - started
    if status:
        raise SystemExit(f"{name} failed")
    print(f"| {name} | {seconds:.1f} | {usage.ru_maxrss / 1000:.0f} |", flush=True)


def command(name: str, *arguments: object) -> None:
    row(name, "-m", "pointing_zoo", *arguments)


def small(video: Path, folder: Path) -> None:
    write_loop(video, clip := folder / "clip.mp4", 3)
    command("`--help`", "--help")
    command("`models`", "models")
    command("`plan`", "plan", "Bring me the cup")
    command("`predict`, 3 s", "predict", clip)
    row("`Detector.predict` again, 3 s", "-c", WARM, clip, own_clock=True)
    model = "from pointing_zoo import PointingFrameModel as Model; Model.from_pretrained().predict"
    row("`PointingFrameModel`: import, load and predict, 3 s", "-c", f"{model}({str(clip)!r})")
    command("`stream`, 3 s", "stream", clip)
    command("`predict --plot --overlay`, 10 s", "predict", video, "--plot", "--overlay", "--output", folder)
    command("`predict --transcribe`, 10 s", "predict", video, "--transcribe")
    command("`predict --objects`, the same again", "predict", video, "--objects")
    command("`predict`, grounded, the same again", "predict", video, "--model", "grounded-mel-transformer")
    command("`export`", "export", "--output", folder)
    command(
        "`predict`, 3 s of 4K HEVC", "predict", recode(video, folder / "4k.mp4", (3840, 2160), "libx265", 90)
    )


def many(video: Path, folder: Path) -> None:
    (clips := folder / "clips").mkdir()
    write_loop(video, clips / "0.mp4", 3)
    for number in range(1, 500):
        shutil.copy(clips / "0.mp4", clips / f"{number}.mp4")
    command("`predict`, 500 clips of 3 s", "predict", clips)


def tuning(video: Path, folder: Path) -> None:
    (lab := folder / "lab").mkdir()
    write_loop(video, clip := folder / "six.mp4", 6)
    for number in range(70):  # a box that players skip makes each a different file to the cache
        (lab / f"{number}.mp4").write_bytes(clip.read_bytes() + b"\0\0\0\x09free" + bytes([number]))
    (lab / "labels.csv").write_text("file,start,end\n" + "".join(f"{n}.mp4,2,3\n" for n in range(70)))
    command("`finetune`, 70 clips of 6 s", "finetune", lab, "--output", folder / "first")
    command("`finetune`, the same again", "finetune", lab, "--output", folder / "second")
    command("`check`, the same", "check", lab)
    command("`evaluate --report`, the same", "evaluate", lab, "--report", folder / "report.html")


def long(video: Path, folder: Path) -> None:
    large = recode(video, folder / "large.mp4", (1920, 1080), "libx264", 300)
    for minutes in (6, 60):
        write_loop(large, folder / "long.mp4", 60 * minutes)
        command(f"`predict`, {minutes} minutes of 1080p", "predict", folder / "long.mp4")


def main() -> None:
    parts = {part.__name__: part for part in (small, many, tuning, long)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path, help="an MP4 of about 10 s, with a point and speech")
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    args, os.environ["POINTING_ZOO_LANDMARKS"] = parser.parse_args(), str(download())
    print("| Run | Seconds | Peak MB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["POINTING_ZOO_CACHE"] = str(Path(folder, "cache"))
        for name in args.parts:
            parts[name](args.video, Path(folder))


if __name__ == "__main__":
    main()
