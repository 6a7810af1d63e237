"""Finding a recipe, and making the data that it lacks."""

from pathlib import Path

from pointing_zoo.data.loading import build, parquet_files, save_parquet
from pointing_zoo.data.sources import (
    SCENE_CLIPS,
    SCENE_SITTERS,
    SCENES,
    SIMULATED,
    is_simulated,
    parquet_folder,
    video_folder,
)
from pointing_zoo.errors import PointingZooError
from pointing_zoo.parallel import usable_cores
from pointing_zoo.storage import SETTINGS_MEGABYTES, bundled, refuse_over


def find_recipe(name: str | Path) -> Path:
    """A file or, where there is none, the bundled recipe `NAME` or `recipes/NAME.yaml`."""
    path, known = Path(name), {path.stem: path for path in sorted(bundled("recipes").glob("*.yaml"))}
    if path.is_file():
        refuse_over(path, SETTINGS_MEGABYTES)
        return path
    if path.stem in known and path.parent in (Path(), Path("recipes")):
        return known[path.stem]
    raise PointingZooError(f"{name} is neither a file nor a bundled recipe ({', '.join(known)})")


def make_data(source: object) -> None:
    """Simulate and extract a named data set that is not here. An interrupted call goes on."""
    if source == SCENES:
        if not (video_folder(SCENES) / "labels.csv").exists():
            _simulate(SCENES, True, SCENE_CLIPS, SCENE_SITTERS)
    elif is_simulated(source) and "train" not in parquet_files(parquet_folder(name := str(source))):
        _simulate(name, SIMULATED[name].paper, SIMULATED[name].clips)
        save_parquet(build(video_folder(name), name), parquet_folder(name))


def _simulate(name: str, paper: bool, clips: int, sitters: int = 0) -> None:
    from pointing_zoo.simulation.corpus import Corpus

    Corpus(paper=paper).write(video_folder(name), clips, threads=usable_cores(), sitters=sitters)
