import os
from pathlib import Path
from typing import NamedTuple

import pytest

from pointing_zoo import Detector
from pointing_zoo.cli.main import main
from pointing_zoo.cli.predict import DEMO_CLIP
from pointing_zoo.features import weights
from pointing_zoo.media.video import Video

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
needs_real_clips = pytest.mark.skipif(not (SHARED / "real").is_dir(), reason="the real clips are not here")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Features go to a cache of the tests' own. The landmark models are fetched once for all."""
    os.environ["POINTING_ZOO_LANDMARKS"] = str(weights.download())
    os.environ["POINTING_ZOO_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def detector():
    return Detector.from_pretrained("mel-transformer")


@pytest.fixture(scope="session")
def demo_result(detector):
    return detector.predict(DEMO_CLIP)


@pytest.fixture(scope="session")
def demo_pictures():
    return [step.image for step in Video(DEMO_CLIP)]


class Run(NamedTuple):
    status: int
    out: str
    errors: list[str]


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return Run(status, out, [line for line in err.splitlines() if line.startswith("pointing-zoo:")])

    return run
