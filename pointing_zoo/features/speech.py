"""The paper's three speech features. Each step's depend on its own sound alone; silence gives zeros."""

import torch
from torch import Tensor, nn

from pointing_zoo.clock import SAMPLE_RATE, STEP_SAMPLES
from pointing_zoo.errors import PointingZooError

try:
    from torchaudio.functional import create_dct
    from torchaudio.transforms import MelSpectrogram
except OSError as error:  # PyPI's torchaudio is a CUDA build, and does not load beside a CPU torch
    raise PointingZooError(
        f"torchaudio does not fit torch {torch.__version__}: install both from the same index ({error})"
    ) from error

WINDOW, FRAMES, BANDS, CEPSTRA = 400, 4, 24, 13
TOP = 3800  # hertz; every microphone and codec keeps what lies below
FLOOR = 1e-3  # of a band's power: about that of a quiet room
SPEAKING = 0.02  # of full scale


class SegmentFlag(nn.Module):
    """1 if the waveform passes a threshold."""

    size = 1

    def forward(self, sound: Tensor) -> Tensor:
        return (sound.abs().amax(-1, keepdim=True) > SPEAKING).to(sound.dtype)


class LogMel(nn.Module):
    """Four frames of 50 ms, each the mean of two windows."""

    size = FRAMES * BANDS

    def __init__(self) -> None:
        super().__init__()
        self.mel = MelSpectrogram(
            SAMPLE_RATE, WINDOW, hop_length=WINDOW, f_min=80, f_max=TOP, n_mels=BANDS, center=False
        )

    def forward(self, sound: Tensor) -> Tensor:
        power = self.mel(sound).unflatten(-1, (FRAMES, STEP_SAMPLES // WINDOW // FRAMES)).mean(-1)
        return torch.log1p(power / FLOOR).transpose(-1, -2).flatten(-2) / 10


class Mfcc(LogMel):
    # torchaudio's own MFCC clips at 80 dB under the loudest of a batch, so clips would affect each other.
    size = FRAMES * CEPSTRA

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("cosines", create_dct(CEPSTRA, BANDS, "ortho"), persistent=False)

    def forward(self, sound: Tensor) -> Tensor:
        return (super().forward(sound).unflatten(-1, (FRAMES, BANDS)) @ self.cosines).flatten(-2)


# Each takes `[..., STEP_SAMPLES]` to `[..., size]`.
SPEECH_FEATURES: dict[str, type[SegmentFlag | LogMel]] = {"segment": SegmentFlag, "mfcc": Mfcc, "mel": LogMel}
