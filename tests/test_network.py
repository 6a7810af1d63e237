import numpy as np
import pytest
import torch

from pointing_zoo import NoisyIdentityLinear
from pointing_zoo.clock import SAMPLE_RATE, STEP_SAMPLES
from pointing_zoo.features.landmarks import LANDMARK_SIZE, Landmarks
from pointing_zoo.features.speech import BANDS, SPEECH_FEATURES
from pointing_zoo.inference.scoring import score
from pointing_zoo.models.config import ModelConfig
from pointing_zoo.models.network import PointingNetwork

CONFIGS = [
    ModelConfig("mel"),
    ModelConfig("mfcc", look_ahead=None),
    ModelConfig("segment", "bilstm", look_ahead=None),
]


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def inputs(steps, tracks=1):
    return torch.rand(1, steps, tracks, LANDMARK_SIZE) + 0.01, 0.1 * torch.randn(1, steps, STEP_SAMPLES)


def test_noisy_identity_starts_with_ones_on_the_diagonal_and_noise_elsewhere():
    layer = NoisyIdentityLinear(300, 200, noise=0.01)
    assert layer.weight.diagonal().tolist() == [1] * 200
    assert layer.weight[~torch.eye(200, 300, dtype=bool)].std().item() == pytest.approx(0.01, rel=0.05)
    assert not layer.bias.any()


@pytest.mark.parametrize("speech", SPEECH_FEATURES)
def test_a_grafted_network_first_behaves_as_before(speech):
    silent, given = PointingNetwork(ModelConfig()).eval(), inputs(30)
    torch.testing.assert_close(
        silent.grafted(speech=speech).eval()(*given), silent(*given), atol=0.04, rtol=0
    )


@pytest.mark.parametrize("config", CONFIGS)
def test_padding_and_other_clips_change_nothing(config):
    network, short, long, junk = PointingNetwork(config).eval(), inputs(7), inputs(60), inputs(53)
    batch = [torch.cat([torch.cat([a, 50 * b], 1), c]) for a, b, c in zip(short, junk, long, strict=True)]
    logits = network(*batch, torch.tensor([7, 60]))
    torch.testing.assert_close(logits[:1, ..., :7], network(*short), atol=1e-5, rtol=0)
    torch.testing.assert_close(logits[1:], network(*long), atol=1e-5, rtol=0)


def test_the_default_network_looks_exactly_two_steps_ahead(detector):
    given, other = inputs(30), inputs(30)
    changed = [torch.cat([a[:, :20], b[:, 20:]], 1) for a, b in zip(given, other, strict=True)]
    differences = (detector.network(*given) - detector.network(*changed)).abs().amax((0, 1, 2))
    assert (differences > 1e-5).nonzero().min() == 18


@pytest.mark.parametrize("steps", [1, 2, 302, 303, 700])
@pytest.mark.parametrize("config", CONFIGS)
def test_windows_give_what_the_whole_recording_gives(config, steps):
    network, (landmarks, sound) = PointingNetwork(config).eval(), inputs(steps)
    windowed = score(network, zip(landmarks[0].numpy(), sound[0].numpy(), strict=True))
    np.testing.assert_allclose(windowed, network(landmarks, sound)[0].sigmoid().detach(), atol=1e-3)


def test_tracks_are_scored_alone_and_nobody_never_points():
    network, (landmarks, sound) = PointingNetwork(CONFIGS[0]).eval(), inputs(9, tracks=2)
    Landmarks(landmarks).presence[0, :, 1] = 0
    both = network(landmarks, sound)
    torch.testing.assert_close(both[:, :1], network(landmarks[:, :, :1], sound), atol=1e-5, rtol=0)
    assert both[:, 1].sigmoid().max() < 1e-9


def test_speech_features_follow_the_sound():
    times = torch.arange(STEP_SAMPLES) / SAMPLE_RATE
    low, high = (0.2 * torch.sin(2 * torch.pi * hertz * times) for hertz in (200, 3000))
    sound = torch.stack([0 * low, 0.01 * low, low, high])
    flag, mfcc, mel = (feature()(sound) for feature in SPEECH_FEATURES.values())
    assert flag.flatten().tolist() == [0, 0, 1, 1]
    assert not mel[0].any() and not mfcc[0].any()
    assert mel[2, :BANDS].argmax() <= 2 and mel[3, :BANDS].argmax() >= 20
    assert mfcc[2, 1] > 0 > mfcc[3, 1], "the second coefficient is the spectrum's tilt"
