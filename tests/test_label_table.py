import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pointing_zoo.data.splits import split_labels
from pointing_zoo.errors import LabelError
from pointing_zoo.labels.folder import read_folder

CLEAN = "file,start,end,person\nday 1/台所ぱ.mp4,1.5,2,青木\nday 1/台所ぱ.mp4,62.25,63,青木\nb.MOV,,,p2\n"
MEANT = {"day 1/台所ぱ.mp4": ("青木", [(1.5, 2), (62.25, 63)]), "b.MOV": ("p2", [])}


def make_folder(folder):
    (folder / "day 1").mkdir()
    for name in (*MEANT, "unlabelled.mp4"):
        (folder / name).touch()
    return folder


@pytest.fixture
def folder(tmp_path):
    return make_folder(tmp_path)


def read(folder, content):
    (folder / "labels.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return {
        each.name: (each.person, [(p["start"], p["end"]) for p in each.points])
        for each in read_folder(folder)
    }


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp932"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace(".5", ",5").replace(".25", ",25"),
        CLEAN.replace("62.25", "00:01:02.250").replace("1.5", '"1,5"'),
        "Pointing study,,,\n\n" + CLEAN.replace("\n", "\r\n,,,\r\n"),
        CLEAN.replace("file,start,end,person", "File , Start (s), END,Person"),
        CLEAN.replace("day 1/", "C:\\Users\\lab\\day 1\\"),
        CLEAN.replace("day 1/", "").replace("b.MOV", "B"),
        unicodedata.normalize("NFD", CLEAN),
    ],
)
def test_a_table_saved_another_way_reads_the_same(folder, content):
    assert read(folder, content) == MEANT


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("film,from,to\nb.MOV,1,2", "no header"),
        ("file,start,end\n", "no rows"),
        ("file,start,end\nc.mp4,1,2", "there is no video called 'c.mp4'"),
        ("file,start,end\nb.MOV,2,1", "before the start"),
        ("file,start,end\nb.MOV,1,", "not a time"),
        ("file,start,end\nb.MOV,-1,2", "not a time"),
        ("file,start,end\nb.MOV,1,5,2,5", "decimal comma"),
        ('file,start,end\nb.MOV,0.5,2\nb.MOV,"1,203","1,204"', "thousands"),
        ("file,start,end,arm\nb.MOV,1,2,both", "left, right"),
        ("file,start,end\nday 2/台所ぱ.mp4,1,2", "no video"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(folder, content, message):
    with pytest.raises(LabelError, match=message):
        read(folder, content)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accents_are_not_taken_for_japanese(folder, encoding):
    assert read(folder, "file,start,end,person\nb.MOV,,,Gaë Lödî".encode(encoding)) == {
        "b.MOV": ("gaë lödî", [])
    }


def test_a_name_in_two_folders_is_ambiguous(folder):
    (folder / "day 2").mkdir()
    (folder / "day 2" / "台所ぱ.mp4").touch()
    assert read(folder, CLEAN) == MEANT
    with pytest.raises(LabelError, match="could be"):
        read(folder, CLEAN.replace("day 1/", ""))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.integers(0, 10**7), min_size=2, max_size=2).map(sorted),
    st.sampled_from(",;\t"),
    st.booleans(),
)
def test_times_survive_any_spelling(tmp_path_factory, span, separator, clock):
    def spelt(ms):
        text = (
            f"{ms // 3_600_000}:{ms // 60_000 % 60:02}:{ms % 60_000 / 1000:06.3f}"
            if clock
            else str(ms / 1000)
        )
        return text.replace(".", ",") if separator == ";" else text

    table = "\n".join(separator.join(row) for row in (("file", "start", "end"), ("b.MOV", *map(spelt, span))))
    [(start, end)] = read(make_folder(tmp_path_factory.mktemp("labels")), table)["b.MOV"][1]
    assert [start * 1000, end * 1000] == pytest.approx(span)


def test_people_are_split_60_20_20_and_never_shared(folder):
    for number in range(20):
        (folder / f"{number}.mp4").touch()
    read(folder, "file,start,end,person\n" + "".join(f"{n}.mp4,1,2,p{n // 2}\n" for n in range(20)))
    people = [{each.person for each in split} for split in split_labels(read_folder(folder)).values()]
    assert list(map(len, people)) == [6, 2, 2]
    assert len(set.union(*people)) == 10
    read(folder, "file,start,end,person,split\n0.mp4,,,p,train\n1.mp4,,,p,test\n")
    with pytest.raises(LabelError, match="in both"):
        split_labels(read_folder(folder))
