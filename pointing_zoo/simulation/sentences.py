"""What people say, in Japanese. No sentence is in two splits."""

from numpy.random import Generator

from pointing_zoo.simulation.chance import pick
from pointing_zoo.simulation.objects import CATEGORIES

# A third name the object with a demonstrative, a third without, and a third not at all.
_REFERENCES = ("{this}{name}", "{name}", "{that}")
_DEMONSTRATIVES = (("この", "これ"), ("その", "それ"), ("あの", "あれ"))
_SENTENCES = {
    "instruction": """
        {}を取って {}を持ってきて {}取ってくれる？ {}を片付けて {}をちょうだい {}をこっちに運んで {}お願い
        ねえ、{}を見て {}を取ってください {}を机に置いて えっと、{}がほしいな {}を捨てておいて
        すみません、{}を渡して {}を棚に戻して {}だよ ロボット、{}を拾って {}を貸して ちょっと{}をどけて
        {}持ってきてほしい {}をしまってくれない？
    """,
    "chat": """
        喉が渇いたな 今日はいい天気だね お腹がすいた ちょっと疲れたよ 明日は雨らしいよ そろそろ寝ようかな
        昨日の映画は面白かった 最近忙しくてさ うん、そうだね それは知らなかった 晩ごはんは何にしよう
        こんにちは ありがとう、助かった ちょっと待ってね 週末は出かける予定です なるほどね
        あの店はもう閉まったよ 電車が遅れていたんだ これでいいと思う 少し寒くなってきたね
    """,
    "groan": "あーあ うーん ふう よいしょ あー、疲れた んー ふあー いたた はあ、眠い よっこらしょ",
}
_SPLIT_OF_TEN = ["train"] * 6 + ["validation"] * 2 + ["test"] * 2


def sentence(rng: Generator, kind: str, split: str, category: str | None = None) -> str:
    """An instruction is about `category`, or about anything."""
    forms = [form for n, form in enumerate(_SENTENCES[kind].split()) if _SPLIT_OF_TEN[n % 10] == split]
    this, that = pick(rng, _DEMONSTRATIVES)
    name = CATEGORIES[category or pick(rng, list(CATEGORIES))][0]
    return pick(rng, forms).format(pick(rng, _REFERENCES).format(this=this, that=that, name=name))
