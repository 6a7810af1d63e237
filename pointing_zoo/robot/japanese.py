"""The clauses of a Japanese instruction, cut into words by fugashi."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pointing_zoo.robot.mentions import Clause, Mention, Series, is_place, known_name
from pointing_zoo.robot.vocabulary import kinds

SERIES: dict[str, Series] = {
    **dict.fromkeys(("この", "これ", "これら", "ここ", "こっち", "こちら"), "ko"),
    **dict.fromkeys(("その", "それ", "それら", "そこ", "そっち", "そちら"), "so"),
    **dict.fromkeys(("あの", "あれ", "あれら", "あそこ", "あっち", "あちら"), "a"),
}
REQUESTS = re.compile(
    "(と|取|持|も|拾|ひろ|しま)って|運んで|(片[付づ]け|かたづけ|捨て|すて|どけ|見|届け|見つけ)て|(渡|戻|貸|探|さが)して"
    "|置いて|ちょうだい|頂戴|[おオ御]願い|おねがい|ほしい|欲しい|ください|下さい"
)


def japanese_clauses(sentence: str, own: dict[str, str]) -> Iterator[Clause]:
    clause: list[Any] = []
    # The tagger reuses its nodes, so they are copied.
    for surface, feature in [(word.surface, word.feature) for word in _tagger()(sentence)] + [("", None)]:
        # Speech comes with few full stops, so a particle that ends a sentence ends a clause too.
        if (
            feature is None
            or feature.pos2 == "終助詞"
            or (surface in ("から", "けど") and feature.pos2 == "接続助詞")
        ):
            text = "".join(word for word, _ in clause)
            yield Clause(bool(REQUESTS.search(text)), list(_mentions(clause, own)))
            clause = []
        else:
            clause.append((surface, feature))


def _mentions(clause: list[Any], own: dict[str, str]) -> Iterator[Mention]:
    words, n, mentions = [surface for surface, _ in clause], 0, []
    while n < len(words):
        word, feature = clause[n]
        noun = feature.pos1 in ("名詞", "接頭辞", "形状詞") and not (n and clause[n - 1][1].pos2 == "数詞")
        lemmas = [(each.lemma or surface).partition("-")[0] for surface, each in clause[n : n + 4]]
        label, count = (noun and (known_name(words[n : n + 4], "", own) or known_name(lemmas, "", own))) or (
            "",
            1,
        )
        after = "".join(words[n + count : n + count + 5])
        goal = re.match("(の(上|中|下|横|隣))?(に(?!ある|あった|置いてある|落ちて)|へ|まで)", after)
        beside = re.match("の|に|から|で", after)
        if label:
            role = "destination" if goal else "source" if beside or label in kinds()["rooms"] else "category"
            if role == "category" or is_place(label):
                mentions.append(Mention(role, label))
            if (
                goal
                and mentions[-2:-1]
                and mentions[-2].role == "demonstrative"
                and words[n - 1].endswith("の")
            ):
                del mentions[-2]  # it told which desk to put the thing on
        elif word in SERIES and not goal and not re.match("[、,ー〜 う]|から|で|と(?!っ)", after):
            mentions.append(Mention("demonstrative", SERIES[word]))
        elif noun and after.startswith("を") and word not in ("物", "もの", "やつ", "奴", "方", "ほう"):
            mentions.append(Mention("category", word))
        n += count
    yield from reversed(mentions)  # what stands nearest the verb counts


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    # Named, because fugashi would prefer a full unidic that has no dictionary yet.
    return fugashi.Tagger(f'-d "{unidic_lite.DICDIR}"')
