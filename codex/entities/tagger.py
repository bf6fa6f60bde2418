"""Mentions from a CRF."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from codex.entities.features import KIND, columns, meanings, templates
from codex.entities.pooling import pooled
from codex.entities.reading import Mention, Reading, Sheet, by_sheet, first_come
from codex.errors import UsageError
from codex.learn.chain import Indices, positions
from codex.learn.crf import Crf
from codex.learn.modelfile import Model, load_model
from codex.learn.spans import OUTSIDE, doubtful, likely_spans, places
from codex.resources import BUILTIN, shipped

FEW_TOKENS = 0.5  # with under this share of them to read, it pays to leave out unused words
MIN_CANDIDATE = 0.04
MIN_PROBABILITY = 0.35  # unless a model has its own; about half of its F1 is best


class Tagger:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.groups = tuple(model.metadata["groups"])
        self._least: float = model.metadata.get("least", MIN_PROBABILITY)
        self._crf = Crf(model, templates(self.groups))

    def candidates(self, paper: Sequence[Reading], least: float) -> list[list[Mention]]:
        """For each sentence, the spans with a probability of `least` or more."""
        found: list[list[Mention]] = []
        for sheet, readings in by_sheet(paper):
            numbers = [reading.number for reading in readings]
            found += self._candidates(sheet, np.array(numbers), least)
        return found

    def _candidates(self, sheet: Sheet, numbers: Indices, least: float) -> list[list[Mention]]:
        crf, lengths = self._crf, sheet.run.lengths[numbers]
        steps = positions(lengths)
        places = np.repeat(sheet.run.starts[numbers], lengths) + steps
        seen = columns(sheet, self.groups)
        if len(places) < FEW_TOKENS * len(sheet.run.tokens):
            seen = {name: column.at(places) for name, column in seen.items()}
        emissions = crf.emissions_at(places, seen, meanings(sheet, self.groups, places))
        # Each stretch of doubtful tokens is decoded as a chain of its own.
        kept = np.flatnonzero(doubtful(emissions, crf.transitions, crf.labels))
        opening = np.flatnonzero((np.diff(kept, prepend=-2) > 1) | (steps[kept] == 0))
        stretches = np.diff(opening, append=len(kept))
        sentences = lengths.cumsum().searchsorted(kept[opening], "right").tolist()
        firsts = steps[kept[opening]].tolist()
        found: list[list[Mention]] = [[] for _ in numbers]
        spans = likely_spans(emissions[kept], crf.transitions, stretches, crf.labels, least)
        for at, first, stop, kind, score in spans:
            sentence, first, stop = sentences[at], firsts[at] + first, firsts[at] + stop
            if _is_closed(sheet.run.sentences[numbers[sentence]].words[first:stop]):
                found[sentence].append(Mention(first, stop, kind, score))
        return found

    def tag(self, paper: Sequence[Reading], least: float | None = None) -> list[list[Mention]]:
        """The likeliest mentions of each sentence that do not overlap."""
        return list(map(likeliest, self.candidates(paper, least or self._least)))

    def tag_paper(
        self, paper: Sequence[Reading], least: float | None = None
    ) -> list[list[Mention]]:
        """The same for the sentences of one paper, which bear on each other."""
        least = least or self._least
        return [
            likeliest([mention for mention in mentions if mention.score >= least])
            for mentions in pooled(self.candidates(paper, MIN_CANDIDATE), paper)
        ]


def _is_closed(words: list[str]) -> bool:
    """Whether its brackets pair up, which a chain of tags cannot see to."""
    return words.count("(") == words.count(")") and words.count("[") == words.count("]")


def likeliest(mentions: list[Mention]) -> list[Mention]:
    if len(mentions) < 2:
        return mentions
    return first_come(sorted(mentions, key=lambda mention: -mention.score))


def shipped_tagger(name: str) -> Tagger:
    return load_tagger(shipped("models", f"entities-{name}.npz"))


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
