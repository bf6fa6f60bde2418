"""A paper as the entity stages share it: sentences, with the names and mentions found in each."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from codex.entities.abbreviations import Definition, definitions
from codex.entities.cues import cues_in
from codex.entities.gazetteer import KeyLine, Match, key_line, known_names
from codex.entities.terms import known_terms
from codex.entities.tokens import Sentence, sentences
from codex.learn.crf import Columns

MIN_PLAIN_WORDS, MAX_OPENING = 2, 40

Defined = Sequence[tuple[int, Definition]]
"""Abbreviations, each with the position of the passage that defines it."""


class Mention(NamedTuple):
    """The tokens `first:stop` of a sentence."""

    first: int
    stop: int
    type: str
    score: float
    long_form: str | None = None


@dataclass(eq=False)
class Reading:
    passage: int  # its position among the texts that were read
    source: str  # that text
    sentence: Sentence
    line: KeyLine
    matches: list[Match]  # biomedical names
    terms: list[Match]  # of computing and research
    cues: set[str]
    long_forms: Mapping[str, str]  # of the whole paper's abbreviations
    mentions: list[Mention] = field(default_factory=list)
    columns: Columns | None = None  # what the taggers see

    def text(self, span: Mention | Match) -> str:
        start, end = self.sentence.span(span.first, span.stop)
        return self.source[start:end]

    def bounds(self) -> tuple[int, int]:
        return self.sentence.span(0, len(self.sentence.words))

    def find(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return pattern.finditer(self.source, *self.bounds())

    def mention(self, span: tuple[int, int], entity_type: str, score: float) -> Mention:
        """Of the words that overlap these offsets."""
        return Mention(*self.sentence.tokens(*span), entity_type, score)

    def apart(self, mention: Mention) -> list[Mention]:
        """`Zorb Council (ZC)` as a name and its abbreviation."""
        words, stop = self.sentence.words, mention.stop
        if stop - mention.first > 3 and words[stop - 3] == "(" and words[stop - 1] == ")":
            short = mention._replace(first=stop - 2, stop=stop - 1)
            return [mention._replace(stop=stop - 3), short]
        return [mention]

    def is_prose(self) -> bool:
        """Taggers go by context, which a cell or a heading in capitals does not give."""
        return sum(map(str.islower, self.sentence.words[:MAX_OPENING])) >= MIN_PLAIN_WORDS


def read(texts: Sequence[str]) -> tuple[list[Reading], Defined]:
    """Texts without a letter, as most cells are, hold no name and are left out."""
    worded = [(passage, text) for passage, text in enumerate(texts) if any(map(str.isalpha, text))]
    defined = [(passage, found) for passage, text in worded for found in definitions(text)]
    long_forms = {found.short: found.long for _, found in reversed(defined)}
    names, terms = known_names(), known_terms()
    paper = [
        Reading(
            passage,
            text,
            sentence,
            line,
            names.matches(line),
            terms.matches(line),
            cues_in(line.keys),
            long_forms,
        )
        for passage, text in worded
        for sentence in sentences(text)
        for line in [key_line(sentence)]
    ]
    return paper, defined


def without_overlaps(mentions: Iterable[Mention]) -> list[Mention]:
    """In order. Longer mentions win, then those listed first."""
    found = list(mentions)
    if len(found) < 2:  # as in most sentences
        return found
    return first_come(sorted(found, key=lambda mention: mention.first - mention.stop))


def first_come(mentions: Iterable[Mention]) -> list[Mention]:
    """In order, without those that overlap one listed earlier."""
    taken = 0  # a bit for each token
    kept = []
    for mention in mentions:
        tokens = (1 << mention.stop) - (1 << mention.first)
        if not taken & tokens:
            taken |= tokens
            kept.append(mention)
    return sorted(kept)
