"""A paper as the entity stages share it: sentences, with the names and mentions found in each."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from codex.entities.gazetteer import Match, known_names
from codex.entities.tokens import Sentence, sentences


class Mention(NamedTuple):
    """The tokens `first:stop` of a sentence."""

    first: int
    stop: int
    type: str
    score: float
    long_form: str | None = None


@dataclass
class Reading:
    passage: int  # its position among the texts that were read
    sentence: Sentence
    matches: list[Match]
    mentions: list[Mention] = field(default_factory=list)

    def text(self, span: Mention | Match) -> str:
        return self.sentence.text(span.first, span.stop)


def read(texts: Iterable[str]) -> list[Reading]:
    """Sentences without a letter, as most cells are, hold no name and are left out."""
    return [
        Reading(passage, sentence, known_names().matches(sentence))
        for passage, text in enumerate(texts)
        if any(map(str.isalpha, text))
        for sentence in sentences(text)
    ]


def without_overlaps(mentions: Iterable[Mention]) -> list[Mention]:
    """In order. Longer mentions win, then those listed first."""
    taken: set[int] = set()
    kept = []
    for mention in sorted(mentions, key=lambda mention: mention.first - mention.stop):
        tokens = range(mention.first, mention.stop)
        if taken.isdisjoint(tokens):
            taken.update(tokens)
            kept.append(mention)
    return sorted(kept)
