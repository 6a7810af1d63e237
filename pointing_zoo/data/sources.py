"""The simulated data sets, by name."""

from pathlib import Path
from typing import NamedTuple

from pointing_zoo.errors import LabelError
from pointing_zoo.labels.folder import Labels
from pointing_zoo.storage import bundled, cache_folder

FOLDER = "folder"


class Simulated(NamedTuple):
    about: str
    clips: int
    paper: bool

    def among(self, recordings: list[Labels]) -> list[Labels]:
        """This data set's clips, from a folder that may hold more."""
        chosen = recordings[: self.clips]
        names = [f"{index:05}.mp4" for index in range(self.clips)]
        if [each.name for each in chosen] != names or chosen[0].person.startswith("paper") != self.paper:
            options = f"--clips {self.clips}{' --paper' * self.paper}"
            raise LabelError(f"the folder lacks clips; run: pointing-zoo simulate FOLDER {options}")
        return chosen


SIMULATED = {
    "corpus": Simulated("The large simulated corpus that the checkpoints learn from", 2400, False),
    "paper": Simulated("The paper's protocol on simulated clips: four conditions of 100", 400, True),
}


# The scene stream needs pictures, so this one is never packed. It is made in the cache.
SCENES, SCENE_CLIPS, SCENE_SITTERS = "scenes", 320, 2500


def is_simulated(source: object) -> bool:
    return isinstance(source, str) and source in (*SIMULATED, SCENES)


def video_folder(name: str) -> Path:
    return cache_folder() / "simulated" / name


def parquet_folder(name: str) -> Path:
    """A clone has the simulated data sets. An installed package makes them in the cache."""
    committed = bundled("hub") / "pointing-frames" / name
    return committed if committed.is_dir() else cache_folder() / "pointing-frames" / name
