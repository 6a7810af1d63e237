"""What an instruction asks for, in Japanese or English."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from pointing_zoo.errors import PointingZooError
from pointing_zoo.labels.text import plain
from pointing_zoo.robot.vocabulary import kinds, label_of, spelling

Series = Literal["ko", "so", "a", "that"]  # near the speaker, near the robot, far; and either of the last two
LONGEST = 10_000  # characters

_JAPANESE_SERIES: dict[str, Series] = {
    **dict.fromkeys(("この", "これ", "これら", "ここ", "こっち", "こちら"), "ko"),
    **dict.fromkeys(("その", "それ", "それら", "そこ", "そっち", "そちら"), "so"),
    **dict.fromkeys(("あの", "あれ", "あれら", "あそこ", "あっち", "あちら"), "a"),
}
_ENGLISH_SERIES: dict[str, Series] = {"this": "ko", "these": "ko", "that": "that", "those": "that"}
_JAPANESE_REQUESTS = re.compile(
    "(と|取|持|も|拾|ひろ|しま)って|運んで|(片[付づ]け|かたづけ|捨て|すて|どけ|見|届け|見つけ)て|(渡|戻|貸|探|さが)して"
    "|置いて|ちょうだい|頂戴|[おオ御]願い|おねがい|ほしい|欲しい|ください|下さい"
)
_ENGLISH_REQUESTS = ["bring", "carry", "fetch", "find", "get", "give", "grab", "hand", "move", "need", "pass", "pick", "place", "put", "take", "throw", "tidy", "want"]
_BARE = re.compile(r"([こそあ](れ|っち)(だよ|です|ね)?|(this|that|these|those)( ones?)?(,? please)?)[.!。]*")
_ENGLISH_FILLERS = (
    ["a", "an", "away", "back", "for", "her", "him", "it", "me", "my", "one", "ones", "our", "over", "please", "some", "the", "thing", "up", "us", "your"]
)
_ENGLISH_PLACES = {
    **dict.fromkeys(("to", "into", "onto"), "destination"),
    **dict.fromkeys(("from", "in", "on", "at", "by", "near", "under", "beside", "off", "behind"), "source"),
}


@dataclass(frozen=True)
class Instruction:
    demonstrative: Series | None = None
    category: str | None = None  # an English label; or the word as said, if the vocabulary lacks it
    source: str | None = None  # the room or furniture where it is said to be
    destination: str | None = None


class _Mention(NamedTuple):
    role: str  # a field of Instruction
    value: str


def parse(text: str, known: Sequence[str] = ()) -> Instruction:
    """`known` are further names of objects, such as a map's. Small talk gives an empty instruction."""
    if len(text) > LONGEST:
        raise PointingZooError(f"the instruction is over {LONGEST} characters long")
    own, clauses = {spelling(name): name for name in known}, []
    for sentence in re.split(r"[.!?;。\n]+", plain(text.replace("\n", "."))):
        clauses += (_japanese if re.search(r"[ぁ-ヿ一-鿿]", sentence) else _english)(sentence, own)
    # The last request that names anything counts; without one, the last clause that names an object.
    requests = [mentions for request, mentions in clauses if request and mentions]
    named = [mentions for _, mentions in clauses if any(each.role == "category" for each in mentions)]
    pointed = [
        mentions for mentions in requests if {"category", "demonstrative"} & {m.role for m in mentions}
    ]
    bare = [mentions for _, mentions in clauses if mentions and _BARE.fullmatch(plain(text))]
    found: dict[str, Any] = dict(reversed((pointed or named or bare or [[]])[-1]))
    later = (each for mentions in requests for each in mentions if each.role == "destination")
    return Instruction(**dict(later) | found)


def _name(words: Sequence[str], joint: str, own: dict[str, str]) -> tuple[str, int] | None:
    """The longest known name that `words` begin with, and how many of them it takes."""
    for count in range(min(len(words), 4), 0, -1):
        phrase = joint.join(words[:count])
        if label := own.get(spelling(phrase)) or label_of(phrase):
            return label, count
    return None


def _is_place(label: str) -> bool:
    return label in kinds()["rooms"] or label in kinds()["furniture"]


def _english(sentence: str, own: dict[str, str]) -> Iterator[tuple[bool, list[_Mention]]]:
    for clause in re.split(r",|\b(?:and|but|because|so|then)\b", sentence):
        words = re.findall(r"[^\W_]+(?:['’][^\W_]+)?", clause)
        verbs = [n for n, word in enumerate(words) if word in _ENGLISH_REQUESTS]
        verb = next((n for n in verbs if not {"to", *_ENGLISH_REQUESTS} & {*words[n + 1 : n + 2]}), None)
        putting = verb is not None and words[verb] in ("put", "place", "throw")
        mentions, role, unknown, n = [], "category", [], 0 if verb is None else verb + 1
        while n < len(words):
            word = words[n]
            modal = word == "can" and {"i", "we", "you"} & {*words[max(n - 1, 0) : n + 2]}
            label, count = (None if modal else _name(words[n : n + 4], " ", own)) or ("", 1)
            if label:
                if (role == "category") != _is_place(label) or label in kinds()["furniture"]:
                    mentions.append(_Mention(role, label))
            elif word in _ENGLISH_PLACES and not (word == "to" and words[n - 1] in ("want", "need", "like")):
                role = "destination" if putting and word in ("in", "on") else _ENGLISH_PLACES[word]
            elif word in _ENGLISH_SERIES and role != "destination":
                mentions.append(_Mention("demonstrative", _ENGLISH_SERIES[word]))
            elif role == "category" and {"a", "an", "the", "my", *_ENGLISH_SERIES} & {
                *words[max(n - 3, 0) : n]
            }:
                unknown += [word] * (word not in (*_ENGLISH_FILLERS, "here", "there", "now"))
            n += count
        if unknown and verb is not None and not {"one", "ones", "thing"} & {*words}:
            mentions.append(_Mention("category", unknown[-1]))
        if "over there" in clause:
            mentions.insert(0, _Mention("demonstrative", "a"))
        yield verb is not None, mentions


def _japanese(sentence: str, own: dict[str, str]) -> Iterator[tuple[bool, list[_Mention]]]:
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
            yield bool(_JAPANESE_REQUESTS.search(text)), list(_japanese_mentions(clause, own))
            clause = []
        else:
            clause.append((surface, feature))


def _japanese_mentions(clause: list[Any], own: dict[str, str]) -> Iterator[_Mention]:
    words, n, mentions = [surface for surface, _ in clause], 0, []
    while n < len(words):
        word, feature = clause[n]
        noun = feature.pos1 in ("名詞", "接頭辞", "形状詞") and not (n and clause[n - 1][1].pos2 == "数詞")
        lemmas = [(each.lemma or surface).partition("-")[0] for surface, each in clause[n : n + 4]]
        label, count = (noun and (_name(words[n : n + 4], "", own) or _name(lemmas, "", own))) or ("", 1)
        after = "".join(words[n + count : n + count + 5])
        goal = re.match("(の(上|中|下|横|隣))?(に(?!ある|あった|置いてある|落ちて)|へ|まで)", after)
        beside = re.match("の|に|から|で", after)
        if label:
            role = "destination" if goal else "source" if beside or label in kinds()["rooms"] else "category"
            if role == "category" or _is_place(label):
                mentions.append(_Mention(role, label))
            if (
                goal
                and mentions[-2:-1]
                and mentions[-2].role == "demonstrative"
                and words[n - 1].endswith("の")
            ):
                del mentions[-2]  # it told which desk to put the thing on
        elif word in _JAPANESE_SERIES and not goal and not re.match("[、,ー〜 う]|から|で|と(?!っ)", after):
            mentions.append(_Mention("demonstrative", _JAPANESE_SERIES[word]))
        elif noun and after.startswith("を") and word not in ("物", "もの", "やつ", "奴", "方", "ほう"):
            mentions.append(_Mention("category", word))
        n += count
    yield from reversed(mentions)  # what stands nearest the verb counts


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    # Named, because fugashi would prefer a full unidic that has no dictionary yet.
    return fugashi.Tagger(f'-d "{unidic_lite.DICDIR}"')
