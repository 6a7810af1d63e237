import numpy as np
import pytest
import torch

from pointing_zoo import Detector
from pointing_zoo.cli.predict import DEMO_CLIP
from pointing_zoo.features.cache import FULL_SCALE, extracted


# Each head and each kind of front end; `export` checks every graph that it writes.
@pytest.mark.parametrize("name", ["mel-transformer", "mfcc-bilstm", "segment-transformer"])
def test_the_graph_equals_pytorch_at_several_lengths(name, tmp_path, cli):
    assert cli("export", "--model", name, "--output", tmp_path).status == 0
    assert "--overwrite" in cli("export", "--model", name, "--output", tmp_path).errors[0]
    import onnxruntime  # after `export` has turned its telemetry off

    session, network = (
        onnxruntime.InferenceSession(tmp_path / f"{name}.onnx"),
        Detector.from_pretrained(name).network,
    )
    landmarks, sound = extracted(DEMO_CLIP)
    for steps, tracks in ((1, 1), (17, 2), (100, 1)):
        picked = (np.arange(steps) + 10) % len(sound)
        given = {
            "landmarks": landmarks[picked, :1].repeat(tracks, 1),
            "sound": sound[picked] / np.float32(FULL_SCALE),
        }
        wanted = network(*(torch.from_numpy(each)[None] for each in given.values()))[0].sigmoid().detach()
        np.testing.assert_allclose(session.run(None, given)[0], wanted, atol=2e-4)
