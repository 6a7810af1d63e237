"""Spatial concepts (SpCoRAP, Hasegawa et al., 2023), and what a planner is told of them."""

import csv
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from pointing_zoo.errors import PointingZooError
from pointing_zoo.labels.text import plain, read_lines

TOP_WORDS = 5


class Place(NamedTuple):
    name: str
    words: tuple[str, ...] = ()
    position: tuple[float, ...] | None = None  # metres in the map


@dataclass(frozen=True)
class Knowledge:
    places: list[Place]
    objects: dict[str, list[float]]  # the probability of each place

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        """From the authors' prompt tables, `place_words.csv` and `object_place_probabilities.csv`."""
        paths = [_file(Path(folder), name) for name in ("place_words", "object_place_probabilities")]
        (columns, *rows), places = _table(paths[0], "place"), []
        for row in rows:
            cells = dict(zip(map(plain, columns), row, strict=False))
            words = (cells[name] for name in sorted(cells) if name.startswith("word") and cells[name])
            places.append(Place(cells.get("place", ""), tuple(words)))
        columns, *rows = _table(paths[1], "object")
        tables = [dict(zip(map(plain, columns), row, strict=False)) for row in rows]
        if not places or not {plain(place.name) for place in places} <= {*map(plain, columns)}:
            raise PointingZooError(f"{paths[1]} needs a column for each place in {paths[0].name}")
        cells_by_place = [[cells.get(plain(place.name), "") for place in places] for cells in tables]
        chances = _numbers(paths[1], cells_by_place, len(rows), len(places)).tolist()
        return cls(
            places, {cells.get("object", ""): each for cells, each in zip(tables, chances, strict=True)}
        )

    def place_prompt(self) -> str:
        lines = (f"{place.name}: {', '.join(place.words)}" for place in self.places)
        return "\n".join(["These are the places, each with words that are used of it:", *lines])

    def object_prompt(self) -> str:
        lines = (
            f"{name} = [{', '.join(f'{p:.3f}' for p in chances)}]" for name, chances in self.objects.items()
        )
        order = ", ".join(place.name for place in self.places)
        return "\n".join([f"These are the objects, each with its probability of being in [{order}]:", *lines])


@dataclass(frozen=True)
class SpatialConcepts:
    pi: np.ndarray  # [concept]
    phi: np.ndarray  # [concept, region]
    word_chances: np.ndarray  # [concept, word]: the paper's W
    object_chances: np.ndarray  # [concept, object]: its xi
    means: np.ndarray  # [region, 2]
    words: list[str]
    objects: list[str]

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        """From the authors' parameter files. Without a `pi.csv`, all concepts are as likely."""

        def matrix(name: str, rows: int | None, columns: int | None, chances: bool = True) -> np.ndarray:
            path = _file(Path(folder), name)
            return _numbers(path, _table(path), rows, columns, chances)

        words, objects = (
            [cell for row in _table(_file(Path(folder), name)) for cell in row]
            for name in ("W_list", "Object_W_list")
        )
        phi = matrix("phi", None, None)
        concepts, regions = phi.shape
        has_pi = any(plain(path.name) == "pi.csv" for path in Path(folder).iterdir())
        pi = matrix("pi", None, None).ravel() if has_pi else np.full(concepts, 1 / concepts)
        if len(pi) != concepts:
            raise PointingZooError(f"{folder}: pi.csv has {len(pi)} concepts, and phi.csv {concepts}")
        chances = matrix("W", concepts, len(words)), matrix("Xi", concepts, len(objects))
        return cls(pi, phi, *chances, matrix("mu", regions, 2, chances=False), words, objects)

    def word_given_region(self) -> np.ndarray:
        """`[region, word]`."""
        return _normalised((self.phi.T * self.pi) @ self.word_chances)

    def region_given_object(self) -> np.ndarray:
        """`[object, region]`."""
        return _normalised((self.object_chances.T * self.pi) @ self.phi)

    def knowledge(self) -> Knowledge:
        places = []
        for number, (chances, mean) in enumerate(zip(self.word_given_region(), self.means, strict=True), 1):
            best = np.argsort(-chances, kind="stable")[:TOP_WORDS]
            places.append(Place(f"place{number}", tuple(self.words[n] for n in best), tuple(mean.tolist())))
        return Knowledge(places, dict(zip(self.objects, self.region_given_object().tolist(), strict=True)))


def _normalised(rows: np.ndarray) -> np.ndarray:
    return rows / rows.sum(1, keepdims=True).clip(1e-300)


def _file(folder: Path, name: str) -> Path:
    found = [path for path in folder.glob("*") if plain(path.name) == plain(f"{name}.csv")]
    if not found:
        raise PointingZooError(f"{folder} has no {name}.csv")
    return found[0]


def _table(path: Path, header: str | None = None) -> list[list[str]]:
    """From the row that holds `header` on. Rows may end in a separator."""
    lines = read_lines(path)
    filled = sum(bool(line.strip()) for line in lines)
    separator = next((each for each in "\t;" if 2 * sum(each in line for line in lines) > filled), ",")
    try:
        rows = [
            [cell.strip() for cell in row]
            for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)
        ]
    except csv.Error as error:
        raise PointingZooError(f"{path}: {error}") from error
    rows = [row[: max(n for n, cell in enumerate(row) if cell) + 1] for row in rows if any(row)]
    starts = [
        n for n, row in enumerate(rows) if header is None or (header in map(plain, row) and len(row) > 1)
    ]
    if not starts:
        raise PointingZooError(f"{path}: " + (f"no column is called {header!r}" if header else "it is empty"))
    return rows[starts[0] :]


def _numbers(
    path: Path, table: list[list[str]], rows: int | None, columns: int | None, chances: bool = True
) -> np.ndarray:
    try:
        numbers = np.array([[float(plain(cell).replace(",", ".")) for cell in row] for row in table])
    except ValueError as error:
        raise PointingZooError(f"{path}: it must hold rows of numbers, all as long ({error})") from error
    if numbers.ndim != 2 or numbers.shape != (rows or len(numbers), columns or numbers.shape[1]):
        raise PointingZooError(f"{path}: {rows} rows of {columns} numbers are needed, not {numbers.shape}")
    if not (np.isfinite(numbers) & (not chances or (numbers >= 0) & (numbers <= 1))).all():
        raise PointingZooError(f"{path}: a number is not finite, or a probability is not from 0 to 1")
    return numbers
