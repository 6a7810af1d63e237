import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pointing_zoo.robot.instructions import Instruction, parse
from pointing_zoo.robot.vocabulary import kinds

CASES = {
    "そのコップを取って": ("so", "cup"),
    "あのー、このりんご持ってきて": ("ko", "apple"),
    "ねえ、あのお茶碗を見て": ("a", "bowl"),
    "あなた、ああ、疲れた": (),
    "あの店はもう閉まったよ": (),
    "あの店はもう閉まったよ、それ取って": ("so",),
    "昨日の本は面白かった。そのﾍﾟｯﾄﾎﾞﾄﾙをちょうだい": ("so", "bottle"),
    "喉が渇いたな机の上のボトルを持ってきて": (None, "bottle", "table"),
    "あそこにある本をこの机に置いて": ("a", "book", None, "table"),
    "あの、これをこっちに運んで": ("ko",),
    "ペンを3本持ってきて": (None, "pen"),
    "あのホッチキスを取って": ("a", "ホッチキス"),
    "それだよ": ("so",),
    "I'm thirsty. Fetch the bottle on the desk": (None, "bottle", "table"),
    "That was a great book. Can you bring me that MUG?": ("that", "cup"),
    "Can you get this one, please": ("ko",),
    "I want to read that book over there": ("a", "book"),
    "I think that it's cold, so bring the blanket from the living room to the bedroom": (
        None,
        "blanket",
        "living",
        "bedroom",
    ),
    "Pick up the can next to the book and take it to the kitchen": (None, "can", None, "kitchen"),
    "Pass me those staplers": ("that", "staplers"),
    "Hand me the red one": (),
    "Nice weather today": (),
}


@pytest.mark.parametrize("text", CASES)
def test_the_request_is_told_from_small_talk(text):
    assert parse(text) == Instruction(*CASES[text])


def test_every_name_in_the_vocabulary_is_understood():
    for label, names in kinds()["objects"].items():
        for name in names:
            text = f"Bring me this {name}" if name.isascii() else f"この{name}を取って"
            assert parse(text) == Instruction("ko", label), text


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text("あのそれこをに上本机取って。、 that bringcupto'\n\0", max_size=25) | st.text(max_size=10))
def test_a_last_request_stands_whatever_comes_before(noise):
    found = parse(f"{noise}。そのコップを取って")
    assert (found.demonstrative, found.category) == ("so", "cup")
