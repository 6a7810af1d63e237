import numpy as np
import pytest

from pointing_zoo import PointingZooError
from pointing_zoo.robot.concepts import Knowledge, SpatialConcepts
from pointing_zoo.robot.home import CENTRES, ROOMS, USUAL_ROOM, SimulatedHome
from pointing_zoo.robot.learning import learn
from tests.conftest import SHARED, needs_real_clips

FILES = {
    "W_list": "kitchen,bed,",
    "Object_W_list": "cup,clock",
    "W": "0.9,0.1,\n0.2,0.8,\n",
    "Xi": "0.75,0.25,\n\n0.25,0.75,\n",
    "phi": "1,0,\n0,1,\n",
    "mu": "-1,2,\n3,4,\n",
    "pi": "0.25,0.75,",
}


def saved(folder, files):
    for name, text in files.items():
        (folder / f"{name}.csv").write_text(text, "utf-8-sig")
    return folder


@pytest.mark.parametrize("seed", range(3))
def test_the_learner_recovers_the_rooms(seed):
    knowledge = learn(SimulatedHome(seed).tour(), seed=seed).knowledge()
    rooms = [list(ROOMS).index(place.words[0]) for place in knowledge.places]
    assert sorted(rooms) == list(range(len(ROOMS)))
    assert abs(CENTRES[rooms] - [place.position for place in knowledge.places]).max() < 0.6
    assert {name: rooms[np.argmax(chances)] for name, chances in knowledge.objects.items()} == USUAL_ROOM


@pytest.mark.parametrize("spelt", [str, lambda text: text.replace(",", ";").replace(".", ",")])
def test_parameter_files_give_the_prompts(tmp_path, spelt):
    knowledge = SpatialConcepts.load(
        saved(tmp_path, {name: spelt(text) for name, text in FILES.items()})
    ).knowledge()
    assert knowledge.place_prompt().splitlines()[1:] == ["place1: kitchen, bed", "place2: bed, kitchen"]
    assert knowledge.object_prompt().splitlines()[1:] == ["cup = [0.500, 0.500]", "clock = [0.100, 0.900]"]
    assert knowledge.places[0].position == (-1, 2)


@pytest.mark.parametrize("broken", [{"Xi": "0.5,0.5"}, {"W": "a,b\nc,d"}, {"phi": "1,-1\n0,1"}, {"mu": ""}])
def test_a_file_that_does_not_fit_is_named(tmp_path, broken):
    with pytest.raises(PointingZooError, match=f"{next(iter(broken))}.csv"):
        SpatialConcepts.load(saved(tmp_path, FILES | broken))


def test_prompt_tables_pair_their_columns_by_name(tmp_path):
    tables = {
        "place_words": "Our home\nplace,word1\nA,kitchen\nB,bed\n",
        "object_place_probabilities": "Object,b,a\ncup,0.1,0.9\n",
    }
    knowledge = Knowledge.load(saved(tmp_path, tables))
    assert knowledge.places[np.argmax(knowledge.objects["cup"])].words == ("kitchen",)


@needs_real_clips
def test_the_authors_files():
    apple = SpatialConcepts.load(SHARED / "spcorap").knowledge().objects["apple"]
    assert apple == pytest.approx([0.055, 0.281, 0.526, 0.069, 0.069], abs=0.0005)
    assert Knowledge.load(SHARED / "spcorap").objects["apple"] == [0.007, 0.975, 0.01, 0.008]
