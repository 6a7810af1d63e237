import json

import numpy as np
import pytest

from pointing_zoo.cli.predict import DEMO_CLIP
from pointing_zoo.clock import SAMPLE_RATE, STEP_SAMPLES
from pointing_zoo.features.transcript import Transcript, Word
from pointing_zoo.features.transcription import transcribe
from pointing_zoo.media.video import Video

WHISPER = "openai/whisper-base"


def test_words_keep_their_times_in_a_long_recording_and_are_cached(monkeypatch):
    speech = list(Video(DEMO_CLIP).own_sound())
    alone = transcribe(speech, WHISPER)
    assert "持ってきて" in alone.text
    later = transcribe([0 * speech[0]] * 200 + speech, WHISPER)
    assert "持ってきて" in later.around(41.6, 44) and later.around(0, 30) == ""
    assert later.words[-1].end == pytest.approx(alone.words[-1].end + 40, abs=0.5)
    monkeypatch.setattr("pointing_zoo.features.transcription._whisper", None)
    assert transcribe(speech, WHISPER) == alone


def test_nothing_is_invented_without_speech():
    rng, times = np.random.default_rng(0), np.arange(25 * STEP_SAMPLES) / SAMPLE_RATE
    hum, noise = 0.1 * np.sin(2 * np.pi * 100 * times), rng.normal(0, 0.05, len(times))
    beeps = 0.3 * np.sin(2 * np.pi * 440 * times) * (times % 1 < 0.3) + noise / 50
    for sound in (0 * times, hum, noise, noise * (times % 1 < 0.2), beeps):
        assert transcribe(np.float32(sound).reshape(25, -1), WHISPER).words == []


def test_a_sentence_near_a_point_is_never_cut():
    words = ["Nice", " day.", " Could", " you", " bring", " that", " cup?", " Thanks"]
    said = Transcript([Word(n, n + 0.9, text) for n, text in enumerate(words)])
    assert said.around(-1.5, -1.2) == "Nice day."
    assert said.around(7.5, 8) == "Could you bring that cup? Thanks"
    assert said.around(20, 21) == ""


def test_events_carry_what_was_said_or_what_the_user_gives(cli):
    assert (
        "持ってきて"
        in json.loads(cli("demo", "--transcribe", "--format", "jsonl").out)["events"][0]["transcript"]
    )
    assert "said: that book" in cli("demo", "--text", "that book").out
    assert ",'=1+1," in cli("demo", "--text", "=1+1", "--format", "csv").out
