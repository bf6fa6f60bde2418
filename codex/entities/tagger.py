"""Mentions from a CRF."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import numpy as np

from codex.entities.features import KIND, columns, meanings, templates
from codex.entities.reading import Mention, Reading, Sheet, by_sheet, first_come
from codex.errors import UsageError
from codex.learn.chain import positions
from codex.learn.crf import Crf
from codex.learn.modelfile import Model, load_model
from codex.learn.spans import OUTSIDE, likely_spans, places
from codex.resources import BUILTIN, shipped

FEW_TOKENS = 0.5  # with under this share of them to read, it pays to leave out unused words
MIN_PROBABILITY = 0.35  # unless a model has its own; about half of its F1 is best


class Tagger:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.groups = tuple(model.metadata["groups"])
        self._least: float = model.metadata.get("least", MIN_PROBABILITY)
        self._crf = Crf(model, templates(self.groups))

    def candidates(self, paper: Sequence[Reading], least: float) -> list[list[Mention]]:
        """For each sentence, the spans with a probability of `least` or more."""
        sheets = (self._candidates(*each, least) for each in by_sheet(paper))
        return list(chain.from_iterable(sheets))

    def _candidates(
        self, sheet: Sheet, readings: list[Reading], least: float
    ) -> list[list[Mention]]:
        numbers = [reading.number for reading in readings]
        crf, lengths = self._crf, sheet.run.lengths[numbers]
        places = np.repeat(sheet.run.starts[numbers], lengths) + positions(lengths)
        seen = columns(sheet, self.groups)
        if len(places) < FEW_TOKENS * len(sheet.run.tokens):
            seen = {name: column.at(places) for name, column in seen.items()}
        emissions = crf.emissions_at(places, seen, meanings(sheet, self.groups, places))
        found: list[list[Mention]] = [[] for _ in numbers]
        for span in likely_spans(emissions, crf.transitions, lengths, crf.labels, least):
            if _is_closed(readings[span.chain].sentence.words[span.first : span.stop]):
                found[span.chain].append(Mention(*span[1:]))
        return found

    def tag(self, paper: Sequence[Reading], least: float | None = None) -> list[list[Mention]]:
        """The likeliest mentions of each sentence that do not overlap."""
        return list(map(likeliest, self.candidates(paper, least or self._least)))


def _is_closed(words: list[str]) -> bool:
    """Whether its brackets pair up, which a chain of tags cannot see to."""
    return words.count("(") == words.count(")") and words.count("[") == words.count("]")


def likeliest(mentions: list[Mention]) -> list[Mention]:
    if len(mentions) < 2:
        return mentions
    return first_come(sorted(mentions, key=lambda mention: -mention.score))


@cache
def shipped_tagger(name: str) -> Tagger:
    return Tagger(load_model(shipped("models", f"entities-{name}.npz"), KIND))


def load_tagger(path: Path) -> Tagger:
    """Kept for the next document, until the file is written again."""
    if not path.is_file():
        raise UsageError(
            f"there is no model {path}", f"choose {BUILTIN}, or a file from `codex train entities`"
        )
    return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=16)
def _load(path: Path, _written: int) -> Tagger:
    return Tagger(load_model(path, KIND))


def to_tags(mentions: Iterable[Mention], length: int) -> list[str]:
    tags = [OUTSIDE] * length
    for first, stop, entity_type, *_ in mentions:
        tags[first:stop] = [f"{place}-{entity_type}" for place in places(stop - first)]
    return tags
