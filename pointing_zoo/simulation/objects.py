"""Household objects to point at. Each stands on the origin, at its real size."""

from collections.abc import Callable

import numpy as np

from pointing_zoo.simulation.geometry import FORWARD, LEFT, UP, turn
from pointing_zoo.simulation.meshes import Mesh, ball, box, joined, lathe, rod

WHITE, BLACK, GREY = (0.93, 0.93, 0.9), (0.06, 0.06, 0.07), (0.6, 0.6, 0.63)
GREEN, BROWN = (0.15, 0.45, 0.15), (0.55, 0.35, 0.18)


def _bottle(paint: np.ndarray) -> list[Mesh]:
    outline = [(0, 0), (0.04, 0), (0.04, 0.17), (0.015, 0.23), (0.015, 0.26)]
    return [
        lathe(outline, paint),
        rod(0.042, 0.07, WHITE, (0, 0, 0.06)),
        rod(0.018, 0.02, WHITE, (0, 0, 0.26)),
    ]


def _cup(paint: np.ndarray) -> list[Mesh]:
    handle = lathe([(0.025, 0), (0.035, 0), (0.035, 0.012), (0.025, 0.012), (0.025, 0)], paint)
    outline = [(0, 0), (0.04, 0), (0.047, 0.11), (0.041, 0.11), (0.038, 0.08)]
    drink = rod(0.04, 0.01, (0.2, 0.1, 0.05), (0, 0, 0.08))
    return [lathe(outline, paint), handle.moved((0.055, 0, 0.055), turn(LEFT, 90)), drink]


def _bowl(paint: np.ndarray) -> list[Mesh]:
    outside = lathe([(0, 0), (0.04, 0), (0.08, 0.035), (0.1, 0.085)], paint)
    return [outside, lathe([(0.1, 0.085), (0.07, 0.035), (0, 0.015)], WHITE)]


def _book(paint: np.ndarray) -> list[Mesh]:
    covers = [box((0.17, 0.005, 0.24), paint, (0, y, 0)) for y in (-0.018, 0.018)]
    spine, title = (
        box((0.005, 0.04, 0.24), paint, (-0.085, 0, 0)),
        box((0.11, 0.043, 0.04), WHITE, (0, 0, 0.15)),
    )
    return [*covers, spine, title, box((0.16, 0.03, 0.235), WHITE)]


def _ball(paint: np.ndarray) -> list[Mesh]:
    return [ball(0.11, paint, (0, 0, 0.11)), rod(0.112, 0.03, WHITE, (0, 0, 0.095))]


def _apple(paint: np.ndarray) -> list[Mesh]:
    return [
        ball(0.047, (0.75, 0.1, 0.08) + 0.1 * paint, (0, 0, 0.042), 0.9),
        rod(0.003, 0.025, BROWN, (0, 0, 0.08)),
    ]


def _laptop(paint: np.ndarray) -> list[Mesh]:
    lid = joined([box((0.32, 0.008, 0.21), GREY), box((0.29, 0.004, 0.18), 0.5 * paint, (0, -0.005, 0.015))])
    keys = box((0.28, 0.1, 0.003), BLACK, (0, 0.03, 0.015))
    return [box((0.32, 0.22, 0.015), GREY), keys, lid.moved((0, 0.11, 0.01), turn(LEFT, -15))]


def _plant(paint: np.ndarray) -> list[Mesh]:
    leaf = ball(0.022, GREEN, (0, 0, 0.13), 6)
    leaves = [leaf.moved((0, 0, 0.12), turn(UP, 137 * n) @ turn(LEFT, 5 + 4 * n)) for n in range(12)]
    return [lathe([(0, 0), (0.055, 0), (0.08, 0.14), (0, 0.13)], paint), *leaves]


def _clock(paint: np.ndarray) -> list[Mesh]:
    dial = joined([rod(0.11, 0.04, paint, (0, 0, -0.02)), rod(0.095, 0.044, WHITE, (0, 0, -0.022))])
    hands = [
        box((0.009, 0.05, length), BLACK).moved(0, turn(FORWARD, angle))
        for length, angle in ((0.08, 60), (0.055, -55))
    ]
    return [part.moved((0, 0, 0.11)) for part in (dial.moved(0, turn(LEFT, 90)), *hands)]


def _lamp(paint: np.ndarray) -> list[Mesh]:
    return [
        rod(0.07, 0.02, BLACK),
        rod(0.009, 0.26, GREY),
        lathe([(0.13, 0.24), (0.065, 0.4), (0, 0.4)], paint),
    ]


def _teddy_bear(paint: np.ndarray) -> list[Mesh]:
    fur = 0.8 * np.array(BROWN) + 0.25 * paint
    parts = [
        ball(0.075, fur, (0, 0, 0.085), 1.15),
        ball(0.06, fur, (0, 0, 0.21)),
        ball(0.024, WHITE, (0, -0.05, 0.2)),
    ]
    for x in (-1, 1):
        parts += [ball(0.024, fur, (0.045 * x, 0, 0.265)), ball(0.008, BLACK, (0.022 * x, -0.052, 0.228))]
        parts += [ball(0.03, fur, (0.085 * x, -0.02, 0.12), 1.4), ball(0.036, fur, (0.055 * x, -0.07, 0.036))]
    return parts


def _suitcase(paint: np.ndarray) -> list[Mesh]:
    poles = [rod(0.008, 0.16, GREY, (x, 0, 0.42)) for x in (-0.06, 0.06)]
    return [box((0.3, 0.18, 0.42), paint), *poles, box((0.15, 0.025, 0.025), BLACK, (0, 0, 0.57))]


# Each category's Japanese name and its parts.
CATEGORIES: dict[str, tuple[str, Callable[[np.ndarray], list[Mesh]]]] = {
    "bottle": ("ボトル", _bottle),
    "cup": ("コップ", _cup),
    "bowl": ("お茶碗", _bowl),
    "book": ("本", _book),
    "ball": ("ボール", _ball),
    "apple": ("りんご", _apple),
    "laptop": ("パソコン", _laptop),
    "potted plant": ("植木鉢", _plant),
    "clock": ("時計", _clock),
    "lamp": ("ランプ", _lamp),
    "teddy bear": ("ぬいぐるみ", _teddy_bear),
    "suitcase": ("スーツケース", _suitcase),
}


def make_object(category: str, paint: np.ndarray) -> Mesh:
    return joined(CATEGORIES[category][1](paint))
