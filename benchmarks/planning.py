"""The default planner on seeded tasks in the simulated home, with spatial concepts and without."""

import argparse
from dataclasses import replace

import numpy as np

from pointing_zoo.robot.concepts import Knowledge
from pointing_zoo.robot.engine import run
from pointing_zoo.robot.home import USUAL_ROOM, SimulatedHome
from pointing_zoo.robot.skills import Task


def trial(knowledge: Knowledge, seed: int, pointed: bool = False) -> tuple[bool, int, int]:
    """Whether the object reached the user, the rooms searched and the skills run."""
    home, name = SimulatedHome(seed), list(USUAL_ROOM)[seed % len(USUAL_ROOM)]
    outcome = run(
        Task.of(f"Bring me the {name}", knowledge, referent=home.position(name) if pointed else None), home
    )
    return outcome.delivered and home.rooms[name] == 0, len(home.visited), len(outcome.turns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=200)
    tasks, learnt = parser.parse_args().tasks, SimulatedHome(10**6).knowledge()
    blind = replace(learnt, objects={name: [1.0] * len(learnt.places) for name in learnt.objects})
    print("| Search | Delivered | Rooms searched | Skills |\n|---|---|---|---|")
    for name, knowledge, pointed in (
        ("without spatial concepts", blind, False),
        ("with spatial concepts", learnt, False),
        ("with a resolved referent", learnt, True),
    ):
        delivered, rooms, skills = np.mean([trial(knowledge, seed, pointed) for seed in range(tasks)], 0)
        print(f"| {name} | {delivered:.1%} | {rooms:.2f} | {skills:.1f} |")


if __name__ == "__main__":
    main()
