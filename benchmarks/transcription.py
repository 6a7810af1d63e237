"""Whisper's character error on recordings whose transcripts are in sources.csv."""

import argparse
import csv
import os
import re
import tempfile
import time
from pathlib import Path

from torchaudio.functional import edit_distance

from pointing_zoo.features.transcription import transcribe
from pointing_zoo.labels.text import plain
from pointing_zoo.media.sound import file_sound, sound_steps


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", plain(text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--whisper", nargs="+", default=["openai/whisper-base", "openai/whisper-small"])
    args = parser.parse_args()
    rows = list(csv.DictReader((args.folder / "sources.csv").read_text("utf-8").splitlines()))
    truths = [letters(row["content"].partition("transcript:")[2]) for row in rows]
    with tempfile.TemporaryDirectory() as os.environ["POINTING_ZOO_CACHE"]:
        for name in args.whisper:
            started = time.perf_counter()
            heard = [
                transcribe(sound_steps(file_sound(args.folder / row["file"]), 0.0), name) for row in rows
            ]
            errors = sum(
                edit_distance(truth, letters(each.text)) for truth, each in zip(truths, heard, strict=True)
            )
            total, seconds = sum(map(len, truths)), (time.perf_counter() - started) / len(rows)
            print(
                f"{name}: {errors} errors in {total} characters ({errors / total:.1%}); "
                f"{seconds:.1f} s a recording"
            )


if __name__ == "__main__":
    main()
