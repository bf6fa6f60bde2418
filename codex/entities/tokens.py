"""Tokens and sentences.

Every punctuation mark is a token, because mentions end inside what a general tokeniser keeps whole
(`cocaine-induced`, `ischemia/reperfusion`).
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Raised digits belong to the word in a charge (Ca²⁺), but not in a citation (asthma¹²).
TOKEN = re.compile(rf"([^\W_{RAISED}]+(?:[{RAISED}]?[⁺⁻])?|[{RAISED}]+|\S)")
SENTENCE_BREAK = re.compile(r"[.?!](?<!\b[A-Z]\.)(?<!\b(?:al|vs|St)\.)(?<!Fig\.)\s+(?=[A-Z])|\n")
MAX_SENTENCE_TOKENS = 200  # decoding takes a step for each token of the longest sentence


class Sentence(NamedTuple):
    words: list[str]
    gaps: list[str]  # the space before each word, "" for none
    ends: list[int]  # where each word ends in the passage

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """The offsets of `words[first:stop]`."""
        return self.ends[first] - len(self.words[first]), self.ends[stop - 1]

    def text(self, first: int, stop: int) -> str:
        spaced = map(str.__add__, self.gaps[first + 1 : stop], self.words[first + 1 : stop])
        return self.words[first] + "".join(spaced)


def sentences(text: str) -> Iterator[Sentence]:
    start = 0
    for end in [*(match.end() for match in SENTENCE_BREAK.finditer(text)), len(text)]:
        pieces = TOKEN.split(text[start:end])  # gap, word, gap, word, ..., gap
        ends = list(accumulate(map(len, pieces), initial=start))[2::2]
        words, gaps = pieces[1::2], pieces[:-1:2]
        for first in range(0, len(words), MAX_SENTENCE_TOKENS):
            part = slice(first, first + MAX_SENTENCE_TOKENS)
            yield Sentence(words[part], gaps[part], ends[part])
        start = end
