"""Writing a corpus of clips: seeded, resumable, and in shards for several machines."""

import csv
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from tqdm import tqdm

from pointing_zoo.clock import RATE
from pointing_zoo.errors import PointingZooError
from pointing_zoo.media.writer import write_video
from pointing_zoo.parallel import map_ahead
from pointing_zoo.simulation.annotation import annotate
from pointing_zoo.simulation.bodies import make_body, rig
from pointing_zoo.simulation.photographs import photographs
from pointing_zoo.simulation.rendering import Renderer
from pointing_zoo.simulation.scene import stage
from pointing_zoo.simulation.soundtrack import make_voice, soundtrack
from pointing_zoo.storage import replacing

PHOTOGRAPHS = 4  # of each sitter
COLUMNS = ("file", "start", "end", "person", "arm", "target", "condition", "split", "transcript")


@dataclass(frozen=True)
class Corpus:
    """Clip `n` depends on these settings and on `n` alone, so a corpus can grow."""

    seed: int = 0
    paper: bool = False  # the paper's four conditions in turn, instead of the free mixture

    def write(
        self, folder: Path, clips: int, shard: int = 0, shards: int = 1, threads: int = 1, sitters: int = 0
    ) -> None:
        """Make what `folder` lacks of this shard's clips, and of its photographs of `sitters` people."""
        self._claim(folder)
        jobs = [(self.write_clip, f"{n:05}.mp4", n) for n in range(shard, clips, shards)]
        jobs += [(self.write_photographs, f"{n:05}-0.jpg", n) for n in range(shard, sitters, shards)]
        missing = [job for job in jobs if not (folder / job[1]).with_suffix(".json").exists()]
        if missing:
            rig()  # loaded once, before the threads start
        made = map_ahead(lambda job: job[0](folder / job[1], job[2]), missing, threads)
        for _ in tqdm(made, "Simulating", len(missing), disable=None):
            pass
        with (
            replacing(folder / "labels.csv") as partial,
            partial.open("w", newline="", encoding="utf-8") as file,
        ):
            writer = csv.DictWriter(file, COLUMNS, extrasaction="ignore")
            writer.writeheader()
            writer.writerows(_label_rows(folder))

    def write_clip(self, path: Path, index: int) -> None:
        """Write the video, then its labels beside it: their presence marks the clip as done."""
        person = index // (8 if self.paper else 2)
        split = _split(person, 10, 1, 2) if self.paper else _split(person, 25, 2, 2)
        traits = np.random.default_rng([self.seed, self.paper, 0, person])
        body = make_body(traits)
        voice = make_voice(traits, body.female)
        rng = np.random.default_rng([self.seed, self.paper, 1, index])
        upright, in_view = (index % 4 < 2, index % 2 == 0) if self.paper else (False, None)
        scene = stage(rng, body, upright, in_view)
        recorded = self.paper or rng.random() > 0.15
        sound, said = soundtrack(rng, scene, voice, split) if recorded else (None, [])
        renderer = Renderer(rng, scene)
        frames = ((step / RATE, image) for step, image in enumerate(renderer))
        write_video(path, frames, None if sound is None else iter(sound), crf=int(rng.integers(18, 33)))
        labels = {"person": f"{'paper' if self.paper else 'corpus'}-{self.seed}-{person}", "split": split}
        _write_labels(path, labels | annotate(scene, renderer.in_sight, said, upright))

    def write_photographs(self, path: Path, index: int) -> None:
        """Of one sitter. `path` is written last: its labels mark them as done."""
        split = _split(index, 25, 1, 2)
        taken = photographs(np.random.default_rng([self.seed, self.paper, 2, index]), split)
        for number, (image, labels) in zip(reversed(range(PHOTOGRAPHS)), taken, strict=False):
            path = path.with_stem(f"{index:05}-{number}")
            with replacing(path) as partial:
                partial.write_bytes(cv2.imencode(".jpg", image[..., ::-1])[1].tobytes())
            _write_labels(path, labels | {"person": f"sitter-{self.seed}-{index}", "split": split})

    def _claim(self, folder: Path) -> None:
        """Never mix two corpora, or write over somebody's own labels."""
        marker = folder / "simulation.json"
        if marker.exists():
            if (found := json.loads(marker.read_bytes())) != asdict(self):
                raise PointingZooError(f"{folder} holds a corpus made with other settings: {found}")
        elif any(folder.glob("[!.]*")):
            raise PointingZooError(f"{folder} holds other files; simulate into an empty folder")
        else:
            with replacing(marker) as partial:
                partial.write_text(json.dumps(asdict(self)), "utf-8")


def _write_labels(media: Path, labels: dict[str, Any]) -> None:
    with replacing(media.with_suffix(".json")) as partial:
        partial.write_text(json.dumps({"file": media.name} | labels, ensure_ascii=False), "utf-8")


def _split(person: int, period: int, validation: int, test: int) -> str:
    place = period - 1 - person % period
    return "test" if place < test else "validation" if place < test + validation else "train"


def _label_rows(folder: Path) -> Iterator[dict[str, Any]]:
    for path in sorted(folder.glob("[0-9]*.json")):
        labels = json.loads(path.read_bytes())
        for point in labels["points"] or [{}]:
            yield labels | point
