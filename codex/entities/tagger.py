"""Mentions from the CRF."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from codex.entities.features import KIND, columns, places, templates
from codex.entities.gazetteer import Match
from codex.entities.tokens import Sentence
from codex.learn.crf import Crf, Tagging
from codex.learn.modelfile import load_model

OUTSIDE = "O"


class Mention(NamedTuple):
    """The tokens `first:stop` of a sentence."""

    first: int
    stop: int
    type: str
    score: float


@cache
def load_tagger(path: Path) -> Crf:
    return Crf(load_model(path, KIND), templates())


def tag(
    crf: Crf, sentences: Sequence[Sentence], matches: Sequence[list[Match]]
) -> list[list[Mention]]:
    taggings = crf.tag(list(map(columns, sentences, matches)))
    return [list(from_tags(tagging)) for tagging in taggings]


def to_tags(mentions: Iterable[Mention], length: int) -> list[str]:
    tags = [OUTSIDE] * length
    for first, stop, entity_type, _ in mentions:
        tags[first:stop] = [f"{place}-{entity_type}" for place in places(stop - first)]
    return tags


def from_tags(tagging: Tagging) -> Iterator[Mention]:
    """The well-formed spans, each scored by its least certain token."""
    first = None
    for position, tag in enumerate(tagging.tags):
        if tag == OUTSIDE:
            first = None
            continue
        if tag[0] in "BS":
            first = position
        if tag[0] in "ES" and first is not None:
            yield Mention(first, position + 1, tag[2:], min(tagging.scores[first : position + 1]))
            first = None
