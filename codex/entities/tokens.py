"""Tokens and sentences.

Every punctuation mark is a token, because mentions end inside what a general tokeniser keeps whole
(`cocaine-induced`, `ischemia/reperfusion`).
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Raised digits belong to the word in a charge (Ca²⁺), but not in a citation (asthma¹²).
TOKEN = re.compile(rf"([^\W_{RAISED}]+(?:[{RAISED}]?[⁺⁻])?|[{RAISED}]+|\S)")
SENTENCE_BREAK = re.compile(
    r"[.?!](?<!\b[A-Z]\.)(?<!\b(?:al|vs|St|Dr|Mr|Ms|[Nn]o)\.)(?<!Fig\.)(?<!Prof\.)\s+(?=[A-Z])|\n"
)
MAX_SENTENCE_TOKENS = 200  # decoding takes a step for each token of the longest sentence
TYPOGRAPHY = str.maketrans("‐‑–−’‘“”", "----''\"\"")


class Sentence(NamedTuple):
    words: list[str]
    gaps: list[str]  # the space before each word, "" for none
    ends: list[int]  # where each word ends in the passage

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """The offsets of `words[first:stop]`."""
        return self.ends[first] - len(self.words[first]), self.ends[stop - 1]

    def tokens(self, start: int, end: int) -> tuple[int, int]:
        """The `first` and `stop` of the words that overlap these offsets."""
        stop = bisect_left(self.ends, end)
        inside = stop < len(self.words) and self.ends[stop] - len(self.words[stop]) < end
        return bisect_right(self.ends, start), stop + inside

    def text(self, first: int, stop: int) -> str:
        spaced = map(str.__add__, self.gaps[first + 1 : stop], self.words[first + 1 : stop])
        return self.words[first] + "".join(spaced)


def plain(word: str) -> str:
    """Without the typography that printed papers have and training abstracts lack."""
    return word if word.isascii() else unicodedata.normalize("NFKC", word).translate(TYPOGRAPHY)


def sentence_bounds(text: str) -> list[int]:
    """Where each sentence starts, and where the last one ends."""
    return [0, *(match.end() for match in SENTENCE_BREAK.finditer(text)), len(text)]


def sentences(text: str) -> Iterator[Sentence]:
    for start, end in pairwise(sentence_bounds(text)):
        pieces = TOKEN.split(text[start:end])  # gap, word, gap, word, ..., gap
        ends = list(accumulate(map(len, pieces), initial=start))[2::2]
        words, gaps = pieces[1::2], pieces[:-1:2]
        for first in range(0, len(words), MAX_SENTENCE_TOKENS):
            part = slice(first, first + MAX_SENTENCE_TOKENS)
            yield Sentence(words[part], gaps[part], ends[part])
