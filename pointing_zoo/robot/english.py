"""The clauses of an English instruction."""

import re
from collections.abc import Iterator

from pointing_zoo.robot.mentions import Clause, Mention, Series, is_place, known_name
from pointing_zoo.robot.vocabulary import kinds

SERIES: dict[str, Series] = {"this": "ko", "these": "ko", "that": "that", "those": "that"}
REQUESTS = {
    *("bring", "carry", "fetch", "find", "get", "give", "grab", "hand", "move"),
    *("need", "pass", "pick", "place", "put", "take", "throw", "tidy", "want"),
}
FILLERS = {
    *("a", "an", "away", "back", "for", "her", "him", "it", "me", "my", "our", "over", "please"),
    *("some", "the", "up", "us", "your", "here", "there", "now"),
}
PLACES = {
    **dict.fromkeys(("to", "into", "onto"), "destination"),
    **dict.fromkeys(("from", "in", "on", "at", "by", "near", "under", "beside", "off", "behind"), "source"),
}


def english_clauses(sentence: str, own: dict[str, str]) -> Iterator[Clause]:
    for clause in re.split(r",|\b(?:and|but|because|so|then)\b", sentence):
        words = re.findall(r"[^\W_]+(?:['’][^\W_]+)?", clause)
        verbs = [n for n, word in enumerate(words) if word in REQUESTS]
        verb = next((n for n in verbs if not {"to", *REQUESTS} & {*words[n + 1 : n + 2]}), None)
        putting = verb is not None and words[verb] in ("put", "place", "throw")
        mentions, role, unknown, n = [], "category", [], 0 if verb is None else verb + 1
        while n < len(words):
            word = words[n]
            modal = word == "can" and {"i", "we", "you"} & {*words[max(n - 1, 0) : n + 2]}
            label, count = (None if modal else known_name(words[n : n + 4], " ", own)) or ("", 1)
            if label:
                if (role == "category") != is_place(label) or label in kinds()["furniture"]:
                    mentions.append(Mention(role, label))
            elif word in PLACES and not (word == "to" and words[n - 1] in ("want", "need", "like")):
                role = "destination" if putting and word in ("in", "on") else PLACES[word]
            elif word in SERIES and role != "destination":
                mentions.append(Mention("demonstrative", SERIES[word]))
            elif role == "category" and {"a", "an", "the", "my", *SERIES} & {*words[max(n - 3, 0) : n]}:
                unknown += [word] * (word not in FILLERS)
            n += count
        if unknown and verb is not None and not {"one", "ones", "thing"} & {*words}:
            mentions.append(Mention("category", unknown[-1]))
        if "over there" in clause:
            mentions.insert(0, Mention("demonstrative", "a"))
        yield Clause(verb is not None, mentions)
