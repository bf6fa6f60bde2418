"""Mentions from a CRF."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from codex.entities.features import KIND, columns, places, templates
from codex.entities.reading import Mention, Reading
from codex.errors import UsageError
from codex.learn.crf import Crf, Tagging
from codex.learn.modelfile import load_model
from codex.resources import BUILTIN

OUTSIDE = "O"
BATCH_SENTENCES = 5000  # keeps the decoder's memory flat on a book


def load_tagger(path: Path) -> Crf:
    """Kept for the next document, until the file is written again."""
    if not path.is_file():
        raise UsageError(
            f"there is no model {path}", f"choose {BUILTIN}, or a file from `codex train entities`"
        )
    return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=8)
def _load(path: Path, _written: int) -> Crf:
    return Crf(load_model(path, KIND), templates())


def tag(crf: Crf, paper: Sequence[Reading]) -> Iterator[list[Mention]]:
    """The mentions of each sentence."""
    for start in range(0, len(paper), BATCH_SENTENCES):
        for tagging in crf.tag(list(map(columns, paper[start : start + BATCH_SENTENCES]))):
            yield list(from_tags(tagging))


def to_tags(mentions: Iterable[Mention], length: int) -> list[str]:
    tags = [OUTSIDE] * length
    for first, stop, entity_type, *_ in mentions:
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
