"""The step clock that pictures, sound and labels share."""

import math

RATE = 5  # steps a second
SAMPLE_RATE = 16_000
STEP_SAMPLES = SAMPLE_RATE // RATE
# Containers round timestamps to a millisecond, so a time this close to a step is on it.
SLACK = 0.002


def steps_before(time: float) -> int:
    """How many steps fall before `time`; also the first step at or after it."""
    return max(math.ceil((time - SLACK) * RATE), 0)


def steps_within(start: float, end: float) -> range:
    """The steps of the half-open interval. One that falls between steps gets the nearest."""
    steps = range(steps_before(start), steps_before(end))
    nearest = round((start + end) / 2 * RATE)
    return steps or range(nearest, nearest + 1)
