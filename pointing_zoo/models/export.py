"""A gesture checkpoint as one ONNX graph, from landmarks and raw sound to probabilities."""

import copy
import json
import logging
import os
import warnings
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from pointing_zoo.clock import STEP_SAMPLES
from pointing_zoo.errors import CheckpointError
from pointing_zoo.features.landmarks import LANDMARK_SIZE
from pointing_zoo.models.heads import BiLstmHead
from pointing_zoo.models.network import PointingNetwork
from pointing_zoo.storage import replacing

CHECKED = ((1, 1), (2, 3), (47, 2), (130, 1))  # steps and tracks
TOLERANCE = 1e-3


class _Graph(nn.Module):
    def __init__(self, network: PointingNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, landmarks: Tensor, sound: Tensor) -> Tensor:
        return self.network(landmarks[None], sound[None])[0].sigmoid()


class _OnnxLstm(nn.Module):
    """ONNX's own operator, written out: torch's exporter freezes an LSTM at the example's length."""

    def __init__(self, lstm: nn.LSTM) -> None:
        super().__init__()
        self.size, self.layers = lstm.hidden_size, nn.ModuleList()
        for layer in range(lstm.num_layers):
            # Both directions, with the gates in ONNX's order.
            given, recurrent, *biases = (
                torch.stack([getattr(lstm, f"{name}_l{layer}{way}") for way in ("", "_reverse")])
                .unflatten(1, (4, -1))[:, [0, 3, 1, 2]]
                .flatten(1, 2)
                for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
            )
            self.layers.append(nn.ParameterList([given, recurrent, torch.cat(biases, 1)]))

    def forward(self, features: Tensor) -> tuple[Tensor]:
        features = features.transpose(0, 1)
        for weights in self.layers:
            assert isinstance(weights, nn.ParameterList)
            states = torch.onnx.ops.symbolic(
                "LSTM",
                (features, *weights),
                {"hidden_size": self.size, "direction": "bidirectional"},
                dtype=features.dtype,
                shape=(features.shape[0], 2, features.shape[1], self.size),
            )
            features = states.transpose(1, 2).flatten(2)
        return (features.transpose(0, 1),)


def export_onnx(network: PointingNetwork, path: Path) -> None:
    """The file is kept only if ONNX Runtime agrees with PyTorch at several lengths."""
    if network.config.scene:
        raise CheckpointError("only gesture checkpoints are exported: a scene stream needs its encoders")
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read as the library loads
    import onnxruntime
    import onnxscript  # noqa: F401 (so that a missing extra is named)

    graph, (steps, tracks) = _Graph(network).cpu().eval(), map(torch.export.Dim, ("steps", "tracks"))
    traced = copy.deepcopy(graph)
    if isinstance(head := traced.network.head, BiLstmHead):
        head.add_module("lstm", _OnnxLstm(head.lstm))
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")
        program = torch.onnx.export(
            traced,
            _inputs(9, 3),
            output_names=["probability"],
            dynamic_shapes=({0: steps, 1: tracks}, {0: steps}),
            verbose=False,
        )
        assert program
        program.model.metadata_props["pointing_zoo"] = json.dumps(asdict(network.config))
        with replacing(path) as partial:
            program.save(partial, external_data=False)
            session = onnxruntime.InferenceSession(partial, providers=["CPUExecutionProvider"])
            for landmarks, sound in (_inputs(*sizes) for sizes in CHECKED):
                [theirs] = session.run(None, {"landmarks": landmarks.numpy(), "sound": sound.numpy()})
                if not np.allclose(theirs, graph(landmarks, sound), atol=TOLERANCE):
                    raise CheckpointError(f"the ONNX graph differs from PyTorch at {len(sound)} steps")


def _inputs(steps: int, tracks: int) -> tuple[Tensor, Tensor]:
    chance = torch.Generator().manual_seed(steps)
    landmarks = torch.rand(steps, tracks, LANDMARK_SIZE, generator=chance)
    return landmarks, 0.1 * torch.randn(steps, STEP_SAMPLES, generator=chance)
