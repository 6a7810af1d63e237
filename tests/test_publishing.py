import pytest

from tests.conftest import ROOT
from tests.hub_server import serving
from tests.test_checkpoints import ZOO

ROUND_TRIP = """
from pointing_zoo import PointingFrameModel
PointingFrameModel.from_pretrained("lab/mel-transformer").push_to_hub("lab/copy")
"""


@pytest.fixture
def hub(tmp_path):
    with serving(tmp_path) as server:
        yield server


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
