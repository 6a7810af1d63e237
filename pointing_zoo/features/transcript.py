"""What was said in a recording, and when."""

from bisect import bisect_left
from dataclasses import dataclass
from math import inf
from typing import NamedTuple, Self

REACH = 2.0  # seconds on either side of a point in which words count as said with it
PAUSE, LONGEST = 0.7, 10.0  # seconds between two utterances, and of one


class Word(NamedTuple):
    start: float
    end: float
    text: str  # with the space before it, in a language that has one


@dataclass(frozen=True)
class Transcript:
    words: list[Word]  # in order of time

    @classmethod
    def untimed(cls, text: str) -> Self:
        """Text that a user supplies holds for the whole recording."""
        return cls([Word(-inf, inf, text)] if text else [])

    @property
    def text(self) -> str:
        return "".join(word.text for word in self.words).strip()

    def around(self, start: float, end: float) -> str:
        """The words near the span, carried on to the pauses on either side so that no sentence is cut."""
        words = self.words
        first = bisect_left(words, start - REACH, key=lambda word: word.end)
        stop = bisect_left(words, end + REACH, key=lambda word: word.start)
        if first >= stop:
            return ""
        while first and _joined(words[first - 1], words[first]) and start - words[first].start < LONGEST:
            first -= 1
        while stop < len(words) and _joined(words[stop - 1], words[stop]) and words[stop].end - end < LONGEST:
            stop += 1
        return Transcript(words[first:stop]).text


def _joined(word: Word, following: Word) -> bool:
    return following.start - word.end < PAUSE and not word.text.endswith(tuple(".?!。？！"))
