"""Transcribing a recording with Whisper."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch

from pointing_zoo.clock import RATE, SAMPLE_RATE
from pointing_zoo.errors import PointingZooError
from pointing_zoo.features.pretrained import model_folder
from pointing_zoo.features.transcript import Transcript, Word
from pointing_zoo.features.voice import voiced_stretches
from pointing_zoo.storage import cache_folder, replacing

LANGUAGES = ("ja", "en")
# Whisper writes something for any sound. These are its own signs that it heard no speech.
NO_SPEECH, REPETITIVE = 0.65, 2.4
# The Hub's names for Whisper's weights, and its own.
NAMES = {
    r"^model\.": "",
    "layers": "blocks",
    "fc1": "mlp.0",
    "fc2": "mlp.2",
    "final_layer_norm": "mlp_ln",
    "self_attn": "attn",
    "encoder_attn": "cross_attn",
    "attn_layer_norm": "attn_ln",
    "q_proj": "query",
    "k_proj": "key",
    "v_proj": "value",
    "out_proj": "out",
    "embed_tokens": "token_embedding",
    r"embed_positions\.weight": "positional_embedding",
    r"encoder\.layer_norm": "encoder.ln_post",
    r"decoder\.layer_norm": "decoder.ln",
}


def transcribe(steps: Iterable[np.ndarray], name: str, language: str | None = None) -> Transcript:
    """`steps` are blocks of sound. Without a `language`, each stretch is taken as Japanese or English."""
    words = []
    for first, sound in voiced_stretches(steps):
        for start, end, text in _cached_words(sound, name, language):
            words.append(Word(round(start + first / RATE, 2), round(end + first / RATE, 2), text))
    return Transcript(words)


def _cached_words(sound: np.ndarray, name: str, language: str | None) -> list[Word]:
    key = hashlib.sha256(f"{name} {language}".encode() + sound.tobytes()).hexdigest()[:32]
    path = cache_folder() / "transcripts" / f"{key}.json"
    with suppress(OSError, ValueError):  # missing or damaged
        return [Word(*each) for each in json.loads(path.read_bytes())]
    words = list(_words(sound, name, language))
    with replacing(path) as partial:
        partial.write_text(json.dumps(words), "utf-8")
    return words


def _words(sound: np.ndarray, name: str, language: str | None) -> Iterator[Word]:
    import whisper

    model = _whisper(name)
    if language is not None and language not in whisper.tokenizer.LANGUAGES:
        raise PointingZooError(f"the language is {language!r}; give a code such as {' or '.join(LANGUAGES)}")
    mel = whisper.log_mel_spectrogram(whisper.pad_or_trim(sound), model.dims.n_mels)
    with torch.no_grad():
        heard = model.encoder(mel[None].to(model.device))
    if not model.is_multilingual:
        language = "en"
    language = language or max(LANGUAGES, key=model.detect_language(heard)[1][0].get)
    longest = min(round(12 * len(sound) / SAMPLE_RATE) + 8, 224)  # tokens; more is a loop
    options = whisper.DecodingOptions(
        language=language, without_timestamps=True, sample_len=longest, fp16=False
    )
    [said] = whisper.decode(model, heard, options)
    if said.no_speech_prob > NO_SPEECH or said.compression_ratio > REPETITIVE:
        return
    tokenizer = whisper.tokenizer.get_tokenizer(
        model.is_multilingual, num_languages=model.num_languages, language=language, task="transcribe"
    )
    encoder, model.encoder = model.encoder, torch.nn.Identity()  # alignment would encode the sound again
    try:
        timings = whisper.timing.find_alignment(model, tokenizer, said.tokens, heard[0], len(sound) // 160)
    finally:
        model.encoder = encoder
    yield from (Word(float(each.start), float(each.end), each.word) for each in timings)


@cache
def _whisper(name: str) -> Any:
    """By Whisper's own name or file, or from the Hub or a folder in its layout."""
    import whisper

    if name in whisper.available_models() or Path(name).is_file():
        return whisper.load_model(name)
    folder = model_folder(name)
    config, generation = (
        json.loads((folder / f"{each}.json").read_bytes()) for each in ("config", "generation_config")
    )
    if config.get("model_type") != "whisper":
        raise PointingZooError(f"{name} is not a Whisper model")
    encoder, decoder = (
        (config["d_model"], config[f"{part}_attention_heads"], config[f"{part}_layers"])
        for part in ("encoder", "decoder")
    )
    sizes = config["num_mel_bins"], config["max_source_positions"], *encoder, config["vocab_size"]
    model = whisper.Whisper(whisper.ModelDimensions(*sizes, config["max_target_positions"], *decoder))
    weights = safetensors.torch.load_file(folder / "model.safetensors")
    for theirs, own in NAMES.items():
        weights = {re.sub(theirs, own, key): value for key, value in weights.items()}
    model.load_state_dict({key: weights[key] for key in model.state_dict()})
    if "alignment_heads" in generation:
        heads = torch.zeros(decoder[2], decoder[1], dtype=torch.bool)
        heads[tuple(zip(*generation["alignment_heads"], strict=True))] = True
        model.alignment_heads = heads.to_sparse()
    return model.to("cuda" if torch.cuda.is_available() else "cpu").eval()
