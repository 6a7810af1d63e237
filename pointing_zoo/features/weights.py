"""Getting MediaPipe's landmark models, which Google's own wheel holds, into the cache."""

import hashlib
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from pointing_zoo.errors import PointingZooError
from pointing_zoo.storage import cache_folder, replacing

REQUIREMENT = "mediapipe==0.10.21"
WHEEL_SHA256 = "05dc4a9e593655a79558d05d6227d31018c2537a4bd3362b51e230cf22aecfe3"
MODELS = {
    "pose_detection": "pose_detection",
    "pose_landmark_full": "pose_landmark",
    "hand_recrop": "holistic_landmark",
    "hand_landmark_full": "hand_landmark",
}
MASK_OUTPUT = 2


def model_path(name: str) -> Path:
    return download() / f"{name}.tflite"


def download(folder: Path | None = None) -> Path:
    """Put the models in `folder` unless they are there, and return it."""
    folder = folder or Path(os.environ.get("POINTING_ZOO_LANDMARKS") or cache_folder() / "landmarks")
    if all((folder / f"{name}.tflite").is_file() for name in MODELS):
        return folder
    print(f"Fetching the landmark models (36 MB, once) into {folder}", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(_fetch(Path(scratch))) as wheel:
        for name, module in MODELS.items():
            model = wheel.read(f"mediapipe/modules/{module}/{name}.tflite")
            with replacing(folder / f"{name}.tflite") as partial:
                partial.write_bytes(_without_mask(model) if name == "pose_landmark_full" else model)
    return folder


def _fetch(folder: Path) -> Path:
    # pip knows the user's index and proxy. One fixed platform gives every system the same bytes.
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    command += ["--platform", "manylinux_2_28_x86_64", "--python-version", "3.11", "--retries", "1"]
    command += ["--disable-pip-version-check", "--no-input", "--dest", str(folder), REQUIREMENT]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise PointingZooError(
            f"cannot fetch the landmark models ({cause}). Run `pointing-zoo download FOLDER` where"
            " there is a network, copy the folder here and set POINTING_ZOO_LANDMARKS to it"
        )
    wheel = next(folder.glob("*.whl"))
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != WHEEL_SHA256:
        raise PointingZooError(f"your package index sent a {REQUIREMENT} with the wrong hash")
    return wheel


def _without_mask(content: bytes) -> bytes:
    """Drop the layers that only the segmentation mask needs: nearly a third of the model's time."""
    import flatbuffers
    from ai_edge_litert.schema_py_generated import ModelT

    model = ModelT.InitFromPackedBuf(content, 0)
    graph = model.subgraphs[0]
    graph.outputs = [tensor for index, tensor in enumerate(graph.outputs) if index != MASK_OUTPUT]
    needed, kept = set(graph.outputs), []
    for operator in reversed(graph.operators):
        if needed.intersection(operator.outputs):
            kept.append(operator)
            needed.update(operator.inputs)
    graph.operators = kept[::-1]
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())
