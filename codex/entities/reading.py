"""A paper as the entity stages share it: sentences, with the names and mentions found in each."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from codex.entities.abbreviations import Definition, definitions
from codex.entities.cues import cues_in
from codex.entities.gazetteer import KeyLine, Match, known_names
from codex.entities.run import Run
from codex.entities.terms import known_terms
from codex.entities.tokens import Sentence, sentences
from codex.kg.names import word_key

DIGIT = re.compile(r"[\d⁰¹²³⁴-⁹]")
MIN_PLAIN_WORDS = 2
MAX_SENTENCES_OF_ABSTRACT = 40
SHEET_SENTENCES = 2000  # keeps the taggers' memory flat on a book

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
class Sheet:
    """Sentences that are worked on together: a paper, or a part of a book."""

    run: Run
    line: KeyLine
    matches: list[list[Match]]
    terms: list[list[Match]]
    long_forms: Mapping[str, str]  # of the whole paper's abbreviations


@dataclass(eq=False, slots=True)
class Reading:
    passage: int  # its position among the texts that were read
    source: str  # that text
    sentence: Sentence
    sheet: Sheet
    number: int  # among the sheet's sentences
    matches: list[Match]  # biomedical names
    terms: list[Match]  # of computing and research
    cues: frozenset[str]
    is_prose: bool  # taggers go by context, which a cell or a heading in capitals does not give
    has_digit: bool
    mentions: list[Mention] = field(default_factory=list)

    def text(self, span: Mention | Match) -> str:
        start, end = self.sentence.span(span.first, span.stop)
        return self.source[start:end]

    def keys(self, first: int, stop: int) -> list[str]:
        return list(map(word_key, self.sentence.words[first:stop]))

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


def read(texts: Sequence[str]) -> tuple[list[Reading], Defined]:
    """Texts without a letter, as most cells are, hold no name and are left out."""
    worded = [(passage, text) for passage, text in enumerate(texts) if any(map(str.isalpha, text))]
    defined = [(passage, found) for passage, text in worded for found in definitions(text)]
    long_forms = {found.short: found.long for _, found in reversed(defined)}
    parts = [(passage, text, each) for passage, text in worded for each in sentences(text)]
    paper = []
    for first in range(0, len(parts), SHEET_SENTENCES):
        some = parts[first : first + SHEET_SENTENCES]
        line = KeyLine(run := Run([sentence for _, _, sentence in some]))
        names, terms = known_names().matches(line), known_terms().matches(line)
        sheet = Sheet(run, line, names, terms, long_forms)
        prose = run.count(run.where(str.islower)) >= MIN_PLAIN_WORDS
        digit = run.count(run.where(DIGIT.search)) > 0
        found = zip(some, cues_in(run), prose.tolist(), digit.tolist(), strict=True)
        paper += [
            Reading(*part, sheet, at, names[at], terms[at], cues, is_prose, has_digit)
            for at, (part, cues, is_prose, has_digit) in enumerate(found)
        ]
    return paper, defined


def is_abstract(paper: Sequence[Reading]) -> bool:
    """The taggers learned from abstracts, and are to be believed there more than in an article."""
    return len(paper) <= MAX_SENTENCES_OF_ABSTRACT


def by_sheet(paper: Iterable[Reading]) -> Iterator[tuple[Sheet, list[Reading]]]:
    return ((sheet, list(some)) for sheet, some in groupby(paper, attrgetter("sheet")))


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
