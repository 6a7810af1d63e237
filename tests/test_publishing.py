import os
import subprocess
import sys
import threading

import pytest

from tests.conftest import ROOT
from tests.hub_server import Hub
from tests.test_checkpoints import ZOO

ROUND_TRIP = """
from pointing_zoo import PointingFrameModel
PointingFrameModel.from_pretrained("lab/mel-transformer").push_to_hub("lab/copy")
"""


@pytest.fixture
def hub(tmp_path):
    """The real client reads its endpoint at import, so it runs in a process of its own."""
    with Hub() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = {
            "HF_ENDPOINT": server.url,
            "HF_HOME": str(tmp_path),
            "HF_TOKEN": "test",
            "HF_HUB_DISABLE_XET": "1",
        }
        server.python = lambda *arguments: subprocess.run(
            [sys.executable, *arguments],
            env=os.environ | settings,
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        yield server
        server.shutdown()


def test_the_zoo_goes_up_and_comes_down_whole(hub):
    published = hub.python("-m", "pointing_zoo", "publish", "lab")
    assert published.returncode == 0, published.stderr
    assert set(hub.repos) == {"datasets/lab/pointing-frames", *(f"models/lab/{name}" for name in ZOO)}
    assert {"README.md", "corpus/train.parquet"} <= set(hub.repos["datasets/lab/pointing-frames"])
    done = hub.python("-c", ROUND_TRIP)
    assert done.returncode == 0, done.stderr
    assert hub.repos["models/lab/copy"] == {
        path.name: path.read_bytes() for path in (ROOT / "hub" / "mel-transformer").iterdir()
    }


def test_an_id_that_the_hub_lacks_gets_one_line(hub):
    done = hub.python("-m", "pointing_zoo", "demo", "--model", "lab/missing")
    assert done.returncode == 1
    assert (
        done.stderr.startswith("pointing-zoo: lab/missing is not a folder") and done.stderr.count("\n") == 1
    )
