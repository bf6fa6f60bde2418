"""Mentions from a CRF."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from codex.entities.features import KIND, QUICK, columns, templates
from codex.entities.reading import Mention, Reading, first_come
from codex.errors import UsageError
from codex.learn.crf import Crf
from codex.learn.modelfile import Model, load_model
from codex.learn.spans import OUTSIDE, likely_spans, places
from codex.resources import BUILTIN, shipped

BATCH_SENTENCES = 5000  # keeps the decoder's memory flat on a book
MIN_PROBABILITY = 0.35  # unless a model has its own; about half of its F1 is best


class Tagger:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.groups = tuple(model.metadata.get("groups", QUICK))
        self._crf = Crf(model, templates(self.groups))

    def candidates(self, paper: Sequence[Reading], least: float) -> list[list[Mention]]:
        """For each sentence, the spans with a probability of `least` or more."""
        crf = self._crf
        found: list[list[Mention]] = [[] for _ in paper]
        for start in range(0, len(paper), BATCH_SENTENCES):
            batch = [columns(each, self.groups) for each in paper[start : start + BATCH_SENTENCES]]
            emissions, lengths = crf.emissions(batch)
            for span in likely_spans(emissions, crf.transitions, lengths, crf.labels, least):
                found[start + span.chain].append(Mention(*span[1:]))
        return found

    def tag(self, paper: Sequence[Reading], least: float | None = None) -> list[list[Mention]]:
        """The likeliest mentions of each sentence that do not overlap."""
        least = least or self.model.metadata.get("least", MIN_PROBABILITY)
        return list(map(likeliest, self.candidates(paper, least)))


def likeliest(mentions: Iterable[Mention]) -> list[Mention]:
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
