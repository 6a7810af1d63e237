import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pympi.Elan import Eaf

from pointing_zoo.cli.predict import DEMO_CLIP
from pointing_zoo.clock import steps_within
from pointing_zoo.data.loading import load_clips
from pointing_zoo.errors import LabelError
from pointing_zoo.labels.choice import LabelChoice
from pointing_zoo.labels.folder import read_folder
from tests import label_files
from tests.label_files import WRITERS
from tests.videos import write

AT_50 = LabelChoice(frame_rate=50)


@pytest.fixture
def folder(tmp_path):
    shutil.copy(write(tmp_path / "clip.mp4"), tmp_path / "other.mp4")
    return tmp_path


def spans(folder, **choice):
    [labels] = read_folder(folder, LabelChoice(**choice))
    return [(round(point["start"], 3), round(point["end"], 3)) for point in labels.points]


@pytest.mark.parametrize("save", WRITERS)
def test_every_format_gives_the_same_steps(folder, save):
    save(folder, [(0.2, 0.6, "point"), (0.6, 0.8, "wave"), (1.04, 1.04, "Point"), (1.4, 1.8, "unsure")])
    [clip] = load_clips(folder, choice=AT_50)
    assert clip.name == "clip.mp4", "the other video is not annotated, so it is left out"
    assert (clip.label > 0).tolist() == [0, 1, 1, 0, 0, 1, 0, 0, 0, 0]
    assert clip.unsure.tolist() == [0, 0, 0, 0, 0, 0, 0, 1, 1, 0]


@pytest.mark.parametrize("save", WRITERS)
def test_every_format_can_say_that_there_is_no_pointing(folder, save):
    save(folder, [])
    assert spans(folder) == []


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.sets(st.integers(5, 400_000), min_size=2, max_size=8).map(sorted))
def test_any_times_give_the_same_steps_in_every_format(tmp_path_factory, frames):
    marks = [(start / 50, end / 50, "point") for start, end in zip(frames[::2], frames[1::2], strict=False)]
    for save in WRITERS:
        folder = tmp_path_factory.mktemp("labels")
        (folder / "clip.mp4").touch()
        save(folder, marks)
        read = [steps_within(*span) for span in spans(folder, frame_rate=50)]
        assert read == [steps_within(*mark[:2]) for mark in marks], save.__name__


@pytest.mark.parametrize(
    "save", [label_files.elan, label_files.textgrid, label_files.label_studio, label_files.boris_tabular]
)
def test_a_label_file_that_is_cut_off_is_refused(folder, save):
    save(folder, [(0.2 * n, 0.2 * n + 0.1, "point") for n in range(1, 9)])
    [path] = (path for path in folder.iterdir() if path.suffix != ".mp4")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 8 * 2])
    with pytest.raises(LabelError, match=path.name):
        read_folder(folder, AT_50)


def test_only_the_annotated_span_counts(folder):
    label_files.audacity(folder, [(0.4, 1.2, "annotated"), (0.6, 0.8, "")])
    [clip] = load_clips(folder)
    assert (~clip.unsure).nonzero()[0].tolist() == [2, 3, 4, 5] and clip.label.nonzero()[0].tolist() == [3]


def test_an_unclear_choice_lists_what_is_there(folder):
    document = label_files.elan(folder, [(0.2, 0.4, "prep"), (0.4, 1, "stroke")], name="clip.eaf")
    document.add_tier("speech")
    document.add_annotation("speech", 0, 900, "それ取って")
    document.to_file(folder / "clip.eaf")
    for choice, message in (
        ({}, r"--tier.*'gesture' \(2\), 'speech' \(1\)"),
        ({"tier": "gestures"}, "no tier 'gestures'.*'gesture'"),
        ({"tier": "Gesture"}, "--values.*'prep'.*'stroke'"),
        ({"tier": "gesture", "values": "hold"}, "no value 'hold'.*'stroke'"),
    ):
        with pytest.raises(LabelError, match=message):
            spans(folder, **choice)
    assert spans(folder, tier="gesture", values="stroke") == [(0.4, 1)]
    assert len(spans(folder, tier="gesture", values="*")) == 2


def test_a_slip_of_the_keyboard_is_not_taken_for_another_gesture(folder):
    label_files.audacity(folder, [(0.2, 0.4, "pointing"), (1, 1.2, "pointnig")])
    with pytest.raises(LabelError, match="pointnig"):
        spans(folder)


def test_elan_tiers_that_lean_on_others_get_their_times(folder):
    document = label_files.elan(folder, [(0.2, 1.4, "G1")], origin=0, name="clip.eaf")
    document.add_linguistic_type("kind", "Symbolic_Association", timealignable=False)
    document.add_tier("kind", "kind", parent="gesture")
    document.add_ref_annotation("kind", "gesture", 500, "deictic")
    document.add_tier("phase", parent="gesture")
    first, last, *_ = next(iter(document.tiers["gesture"][0].values()))
    document.timeslots["ts90"] = None
    document.tiers["phase"][0].update(a90=(first, "ts90", "prep", None), a91=("ts90", last, "hold", None))
    document.to_file(folder / "clip.eaf")
    assert spans(folder, tier="kind") == [(0.2, 1.4)]
    assert spans(folder, tier="phase", values="hold") == [(0.8, 1.4)]


def test_label_studio_s_frame_rate_is_asked_for(folder):
    label_files.label_studio(folder, [(0.2, 0.6, "point")])
    with pytest.raises(LabelError, match="--frame-rate"):
        spans(folder)


def test_two_files_must_agree_and_a_link_must_fit_the_name(folder):
    label_files.table(folder, [(0.2, 0.6, "point")])
    label_files.elan(folder, [(0.2, 0.6, "point")])
    assert spans(folder) == [(0.2, 0.6)]
    label_files.table(folder, [(0.2, 1.6, "point")])
    with pytest.raises(LabelError, match="labelled differently"):
        spans(folder)
    assert spans(folder, labels=folder / "labels.csv") == [(0.2, 1.6)]
    (folder / "session 1.eaf").rename(folder / "other.eaf")
    with pytest.raises(LabelError, match=r"named for other\.mp4 but links to clip\.mp4"):
        spans(folder)


def test_a_list_of_people_labels_nothing(folder):
    label_files.audacity(folder, [(0.2, 0.6, "point")])
    (folder / "people.csv").write_text("file,person\nclip.mp4,P7\nother.mp4,P8\n")
    assert [(each.name, each.person) for each in read_folder(folder)] == [("clip.mp4", "p7")]


@pytest.mark.parametrize(("form", "save"), [("eaf", label_files.elan), ("TextGrid", label_files.textgrid)])
def test_suggestions_join_a_copy_and_are_truth_only_when_chosen(tmp_path, cli, demo_result, form, save):
    videos, output = tmp_path / "videos", tmp_path / "suggested"
    videos.mkdir()
    shutil.copy(DEMO_CLIP, videos / "clip.mp4")
    write(videos / "new.mov")
    save(videos, [(0.2, 0.6, "point")])
    before = {path: path.read_bytes() for path in videos.iterdir()}
    assert cli("predict", videos, "--format", form, "--output", output).status == 0
    assert before == {path: path.read_bytes() for path in videos.iterdir()}
    assert spans(videos, labels=output) == [(0.2, 0.6)]
    clip, new = read_folder(videos, LabelChoice("pointing-zoo", labels=output))
    [event] = demo_result.events
    assert clip.points == [{"start": event.start, "end": event.end, "arm": event.arm}] and not new.points
    if form == "eaf":
        assert (output / Eaf(output / "new.eaf").media_descriptors[0]["RELATIVE_MEDIA_URL"]).samefile(
            videos / "new.mov"
        )
    (output / f"clip.{form}").write_text("corrected")
    again = cli("predict", videos, "--format", form, "--output", output)
    assert again.status == 1 and "--overwrite" in again.errors[0]
    assert (output / f"clip.{form}").read_text() == "corrected"


def test_predict_s_own_table_is_not_truth(folder, cli):
    (folder / "found.csv").write_text(cli("predict", folder, "--format", "csv").out)
    with pytest.raises(LabelError, match="--tier pointing-zoo"):
        read_folder(folder)


def test_check_lists_every_problem_at_once(folder, cli):
    write(folder / "mute.mp4", audio=None)
    (folder / "broken.mp4").write_text("text")
    (folder / "lost.eaf").write_text("<ANNOTATION")
    rows = ["clip.mp4,500,900,a", "mute.mp4,1,30,b", "broken.mp4,,,b", "gone.mp4,1,2,c"]
    (folder / "labels.csv").write_text("\n".join(["file,start,end,person", *rows]))
    run = cli("check", folder)
    assert run.status == 1
    for words in (
        "lost.eaf",
        "'gone.mp4'",
        "starts at 500 s",
        "broken.mp4: not a",
        "other.mp4 has no labels",
        "ends at 30 s",
        "no sound",
        "nobody is in view",
        "2 people",
    ):
        assert words in run.out
