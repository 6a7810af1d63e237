"""The default planner: look in the likeliest place, then the next. It needs no model."""

from collections.abc import Sequence

from pointing_zoo.robot.skills import FINISHED, SUCCEEDED, Task, Turn, split_skill

TRIES = 4  # of one skill in a row
MISS = 0.25  # the chance assumed of overlooking an object that is there
STAYING = 2.0  # how much likelier another place must be to be worth the journey
HOPELESS = 0.003


def search(task: Task, turns: Sequence[Turn]) -> str:
    """Each look that fails makes its place less likely, so a likely place gets a second look later."""
    places = [place.name for place in task.knowledge.places]
    chances = task.knowledge.objects.get(task.object, [1.0] * len(places))
    belief = {
        name: 0.95 * each / (sum(chances) or 1) + 0.05 / len(places)
        for name, each in zip(places, chances, strict=True)
    }
    belief |= {place.name: 10.0 / 4**rank for rank, place in enumerate(task.first)}
    here, seen, holding, failures = None, False, False, 0
    for number, (reply, outcome) in enumerate(turns):
        (skill, argument), succeeded = split_skill(reply) or ("", ""), outcome == SUCCEEDED
        failures = 0 if succeeded else 1 + failures * (turns[number - 1].reply == reply)
        if skill == "navigation":
            here, seen = argument if succeeded else None, False
            if failures == TRIES:
                belief[argument] = 0.0
        elif skill == "object_detection":
            seen = succeeded
            belief[str(here)] *= 1 if succeeded else MISS if failures < TRIES else 0
        elif skill == "pick":
            holding = succeeded
        if (skill == "place" and succeeded) or (failures == TRIES and (holding or seen)):
            return FINISHED
    if holding:
        return f"{'place' if here == task.destination.name else 'navigation'}({task.destination.name})"
    if seen:
        return f"pick({task.object})"
    best = max(belief, key=lambda name: belief[name] * (STAYING if name == here else 1))
    if belief[best] < HOPELESS:
        return FINISHED
    return f"object_detection({task.object})" if best == here else f"navigation({best})"
