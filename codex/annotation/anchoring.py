"""Finding a span again, by its words and those around them, in a text that was read anew."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from codex.entities.tokens import TOKEN

CONTEXT = 60  # characters kept on each side
MIN_AGREEMENT = 24  # of them must be as they were
# What two readings of one page most often differ in.
UNSTEADY = re.compile(r"[\s\-‐‑–\xad]")


class Quote(NamedTuple):
    before: str
    text: str
    after: str


class Place(NamedTuple):
    passage: int
    start: int
    end: int


def quote(text: str, start: int, end: int) -> Quote:
    return Quote(text[max(0, start - CONTEXT) : start], text[start:end], text[end : end + CONTEXT])


def whole_words(text: str, start: int, end: int) -> tuple[int, int] | None:
    """The tokens that the offsets touch, as a tagger can learn no part of one."""
    touched = [word for word in TOKEN.finditer(text) if word.end() > start and word.start() < end]
    return (touched[0].start(), touched[-1].end()) if touched and start < end else None


class Finder:
    """Reads the passages as one text, so that it does not matter where paragraphs now part."""

    def __init__(self, passages: Mapping[int, str]) -> None:
        self._passages = list(passages.items())
        self._steady = [_steady(text) for text in passages.values()]
        self._starts = list(accumulate(map(len, self._steady), initial=0))
        self._text = "".join(self._steady)

    def find(self, wanted: Quote) -> Place | None:
        """The one place whose surroundings agree best. In doubt, none."""
        before, words, after = map(_steady, wanted)
        # In a short passage all must agree, and the words themselves make up the rest.
        needed = max(min(MIN_AGREEMENT, len(before + after)), MIN_AGREEMENT - len(words))
        agreements = {}
        for start in self._occurrences(words):
            end = start + len(words)
            left = self._text[max(0, start - len(before)) : start]
            agreement = Postfix.similarity(left, before)
            agreement += Prefix.similarity(self._text[end : end + len(after)], after)
            if agreement >= needed and (place := self._place(start, end)):
                agreements[place] = agreement
        most = max(agreements.values(), default=0)
        best = [place for place, agreement in agreements.items() if agreement == most]
        return best[0] if len(best) == 1 else None

    def _occurrences(self, words: str) -> Iterator[int]:
        start = -1
        while words and (start := self._text.find(words, start + 1)) >= 0:
            yield start

    def _place(self, start: int, end: int) -> Place | None:
        position = bisect_right(self._starts, start) - 1
        if end > self._starts[position + 1]:
            return None
        number, text = self._passages[position]
        origins = [offset for offset, character in enumerate(text) for _ in _steady(character)]
        opening = self._starts[position]
        span = origins[start - opening], origins[end - opening - 1] + 1
        return Place(number, *span) if whole_words(text, *span) == span else None


def _steady(text: str) -> str:
    """Decomposed, so that each character gives the same number of them alone as in company."""
    return UNSTEADY.sub("", unicodedata.normalize("NFKD", text))
