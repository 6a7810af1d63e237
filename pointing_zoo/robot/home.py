"""A small simulated home, with a robot whose skills fail now and then."""

import numpy as np

from pointing_zoo.errors import PointingZooError
from pointing_zoo.robot.concepts import Knowledge, Place
from pointing_zoo.robot.learning import Teaching, learn
from pointing_zoo.robot.vocabulary import same_thing

# Each room's centre in metres, what is said there, and what is usually kept there.
ROOMS = {
    "living": (
        (0, 0),
        "living sofa television rest table",
        "remote control, cushion, ball, teddy bear, lamp",
    ),
    "kitchen": ((5, 0.5), "kitchen cook refrigerator sink eat", "apple, banana, bottle, bowl, cup"),
    "bedroom": ((0.5, 5), "bedroom bed sleep rest clothes", "blanket, clock, glasses, suitcase"),
    "workspace": ((5, 5), "workspace work shelf chair read", "book, laptop, pen, phone, scissors"),
    "bathroom": ((9, 3), "bathroom wash shower sink mirror", "soap, sponge, toothbrush, towel"),
}
CENTRES = np.array([centre for centre, _, _ in ROOMS.values()], float)
USUAL_ROOM = {name: number for number, (*_, kept) in enumerate(ROOMS.values()) for name in kept.split(", ")}
TIDINESS = 0.8  # the chance that an object is in its usual room; otherwise it is in any


class SimulatedHome:
    """A `Robot`. It starts with the user, in the living room."""

    def __init__(self, seed: int = 0, failure_rate: float = 0.2) -> None:
        if not 0 <= failure_rate <= 1:
            raise PointingZooError(f"the failure rate is {failure_rate}; it must be from 0 to 1")
        self._rng, self._failure_rate = np.random.default_rng(seed), failure_rate
        self.rooms = self._scattered()  # where each object is; None in the robot's hand
        self.here, self.visited = 0, set[int]()

    def tour(self, visits: int = 20) -> list[Teaching]:
        """So many teaching events in each room, each on a day of its own."""
        rng, events = self._rng, []
        for number, (centre, words, _) in enumerate(ROOMS.values()):
            name, *others = words.split()
            for _ in range(visits):
                seen = [
                    each for each, room in self._scattered().items() if room == number and rng.random() < 0.6
                ]
                x, y = rng.normal(centre, 0.7)
                events.append(Teaching((x, y), [name, *rng.choice(others, 2).tolist()], seen))
        return events

    def knowledge(self) -> Knowledge:
        return learn(self.tour()).knowledge()

    def position(self, name: str) -> tuple[float, float]:
        room = next((room for each, room in self.rooms.items() if same_thing(each, name)), None)
        if room is None:
            raise PointingZooError(f"the home has no {name!r}, only: {', '.join(self.rooms)}")
        x, y = CENTRES[room]
        return x, y

    def navigation(self, place: Place) -> bool:
        if arrived := self._works():
            self.here = int(np.linalg.norm(CENTRES - (place.position or (0, 0))[:2], axis=1).argmin())
        return arrived

    def object_detection(self, name: str) -> bool:
        self.visited.add(self.here)
        return self.rooms.get(name) == self.here and self._works()

    def pick(self, name: str) -> bool:
        if picked := self.rooms.get(name) == self.here and self._works():
            self.rooms[name] = None
        return picked

    def place(self, place: Place) -> bool:
        held = [name for name, room in self.rooms.items() if room is None]
        if placed := bool(held) and self._works():
            self.rooms[held[0]] = self.here
        return placed

    def stop(self) -> None:
        """Its skills take no time, so there is nothing to stop."""

    def _works(self) -> bool:
        return bool(self._rng.random() >= self._failure_rate)

    def _scattered(self) -> dict[str, int | None]:
        return {
            name: usual if self._rng.random() < TIDINESS else int(self._rng.integers(len(ROOMS)))
            for name, usual in USUAL_ROOM.items()
        }
