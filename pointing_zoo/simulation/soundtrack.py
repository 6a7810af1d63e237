"""Speech and noise for a clip. Speech goes with pointing often, and never always."""

import io
from contextlib import redirect_stdout
from functools import cache
from threading import Lock
from types import ModuleType
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy import signal

from pointing_zoo.clock import RATE, SAMPLE_RATE, STEP_SAMPLES
from pointing_zoo.simulation.chance import log_uniform, pick
from pointing_zoo.simulation.scene import STEPS, Scene
from pointing_zoo.simulation.sentences import sentence

SECONDS = STEPS / RATE
# What is said during an act, by the act's `talk`.
TALK = {
    "instruction": {"instruction": 0.6, "chat": 0.08, None: 0.32},
    "chat": {"instruction": 0.15, "chat": 0.7, None: 0.15},
    "groan": {"instruction": 0.05, "chat": 0.15, "groan": 0.35, None: 0.45},
    "any": {"instruction": 0.1, "chat": 0.2, "groan": 0.03, None: 0.67},
}
_SYNTHESISER = Lock()


class Voice(NamedTuple):
    half_tones: float
    speed: float
    timbre: int  # percent of the usual length of the throat


class Utterance(NamedTuple):
    start: float
    end: float
    text: str
    by_actor: bool


def make_voice(rng: Generator, female: bool) -> Voice:
    if female:
        return Voice(rng.uniform(-6, 2), rng.uniform(0.85, 1.3), int(rng.integers(92, 106)))
    return Voice(rng.uniform(-15, -7), rng.uniform(0.85, 1.3), int(rng.integers(106, 122)))


def soundtrack(rng: Generator, scene: Scene, voice: Voice, split: str) -> tuple[np.ndarray, list[Utterance]]:
    """Sound as `[STEPS, STEP_SAMPLES]`, and what is said in it."""
    cues = []
    for act in scene.performance.acts:
        kind = pick(rng, TALK[act.talk])
        about = [
            thing.category for point, thing in zip(scene.points, scene.things, strict=False) if point is act
        ]
        if kind:
            text = sentence(rng, kind, split, *about)
            cues.append((act.start + rng.normal(-0.15 if about else 0.4, 0.5), text, True))
    for chance, by_actor in ((0.2, True), (0.15, False)):
        if rng.random() < chance:
            cues.append(
                (rng.uniform(-1, SECONDS), sentence(rng, pick(rng, ["instruction", "chat"]), split), by_actor)
            )

    sound, said, free = np.zeros(STEPS * STEP_SAMPLES), [], -np.inf
    for wish, text, by_actor in sorted(cues):
        start = max(wish, free) if by_actor else wish
        if -1 < start < min(SECONDS, wish + 1):
            samples = _spoken(text, voice if by_actor else make_voice(rng, rng.random() < 0.5))
            _add(sound, samples * (rng.uniform(0.7, 1.3) if by_actor else rng.uniform(0.15, 1)), start)
            said.append(Utterance(start, start + len(samples) / SAMPLE_RATE, text, by_actor))
            free = said[-1].end + 0.1 if by_actor else free
    return _in_a_room(rng, sound).astype(np.float32).reshape(STEPS, -1), said


@cache
def _open_jtalk() -> ModuleType:
    with redirect_stdout(io.StringIO()):  # it prints a notice about a model that is not used here
        import pyopenjtalk
    return pyopenjtalk


def _spoken(text: str, voice: Voice) -> np.ndarray:
    """Without the silence at either end, and at a loudness of 1."""
    with _SYNTHESISER:
        jtalk = _open_jtalk()
        labels = jtalk.extract_fullcontext(text, predict_nani=False)[1:-1]
        samples, rate = jtalk.synthesize(labels, voice.speed * voice.timbre / 100, voice.half_tones)
    samples = signal.resample_poly(samples, voice.timbre, 100 * rate // SAMPLE_RATE)
    return samples / samples.std()


def _add(sound: np.ndarray, samples: np.ndarray, start: float) -> None:
    first = round(start * SAMPLE_RATE)
    heard = samples[max(-first, 0) : len(sound) - first]
    sound[max(first, 0) :][: len(heard)] += heard


def _in_a_room(rng: Generator, sound: np.ndarray) -> np.ndarray:
    for _ in range(rng.poisson(1.2)):  # steps, knocks and rustles
        knock = rng.normal(size=4000) * np.exp(-np.arange(4000) / log_uniform(rng, 80, 1500))
        _add(sound, _muffled(rng, knock) * log_uniform(rng, 0.03, 0.7), rng.uniform(0, SECONDS))
    echo = rng.normal(size=6000) * np.exp(-np.arange(6000) / rng.uniform(300, 1500))
    echo *= rng.uniform(0.1, 1.2) / np.linalg.norm(echo)
    echo[:2] += 1, rng.uniform(-0.6, 0.8)  # the second tap tilts the spectrum, as microphones do
    heard = signal.fftconvolve(sound, echo)[: len(sound)]
    heard += _muffled(rng, rng.normal(size=len(sound))) * log_uniform(rng, 0.004, 0.3)
    return np.tanh(heard * log_uniform(rng, 0.008, 0.15))


def _muffled(rng: Generator, noise: np.ndarray) -> np.ndarray:
    muffled = signal.lfilter([1], [1, -rng.uniform(0.3, 0.99)], noise)
    return muffled / muffled.std()
