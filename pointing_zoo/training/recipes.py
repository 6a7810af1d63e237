"""Finding a recipe, and making the data that it lacks."""

from pathlib import Path

from pointing_zoo.data.loading import build, parquet_files, save_parquet
from pointing_zoo.data.sources import SIMULATED, parquet_folder
from pointing_zoo.errors import PointingZooError
from pointing_zoo.parallel import usable_cores
from pointing_zoo.storage import bundled, cache_folder


def find_recipe(name: str | Path) -> Path:
    """A file or, where there is none, the bundled recipe `NAME` or `recipes/NAME.yaml`."""
    path, known = Path(name), {path.stem: path for path in sorted(bundled("recipes").glob("*.yaml"))}
    if path.is_file():
        return path
    if path.stem in known and path.parent in (Path(), Path("recipes")):
        return known[path.stem]
    raise PointingZooError(f"{name} is neither a file nor a bundled recipe ({', '.join(known)})")


def make_data(source: object) -> None:
    """Simulate and extract a named data set that is not here. An interrupted call goes on."""
    if (
        isinstance(source, str)
        and source in SIMULATED
        and "train" not in parquet_files(parquet_folder(source))
    ):
        from pointing_zoo.simulation.corpus import Corpus

        videos, wanted = cache_folder() / "simulated" / source, SIMULATED[source]
        Corpus(paper=wanted.paper).write(videos, wanted.clips, threads=usable_cores())
        save_parquet(build(videos, source), parquet_folder(source))
