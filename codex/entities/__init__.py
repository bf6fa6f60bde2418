"""Mentions of entities in a document's passages."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from codex.document import Document, Entity
from codex.entities.abbreviations import Definition, definitions
from codex.entities.builtin import recognise
from codex.entities.consistency import reconcile
from codex.entities.reading import Reading, read, without_overlaps
from codex.entities.tagger import load_tagger, tag
from codex.resources import BUILTIN


def find_entities(
    document: Document, models: Sequence[str | PathLike[str]] = (BUILTIN,)
) -> list[Entity]:
    """Mentions in the order of the passages. Each model is `builtin` or a trained file's path.

    Where two models' mentions overlap the longer one wins, then the earlier model's.
    """
    passages = list(document.passages())
    paper = read(passage.text for passage in passages)
    defined = [
        (position, definition)
        for position, passage in enumerate(passages)
        for definition in definitions(passage.text)
    ]
    opinions = [_opinion(model, paper, defined) for model in models]
    entities: list[Entity] = []
    for reading, *others in zip(*opinions, strict=True):
        passage = passages[reading.passage]
        for mention in without_overlaps(m for each in (reading, *others) for m in each.mentions):
            start, end = reading.sentence.span(mention.first, mention.stop)
            entities.append(
                Entity(
                    id=f"e{len(entities)}",
                    type=mention.type,
                    text=passage.text[start:end],
                    passage=passage.id,
                    start=start,
                    end=end,
                    page=passage.page_at(start),
                    score=round(mention.score, 2),
                    long_form=mention.long_form,
                )
            )
    return entities


def _opinion(
    model: str | PathLike[str], blank: Sequence[Reading], defined: Sequence[tuple[int, Definition]]
) -> list[Reading]:
    """The paper with one model's mentions."""
    paper = [replace(reading) for reading in blank]
    if model == BUILTIN:
        recognise(paper, defined)
    else:
        for reading, mentions in zip(paper, tag(load_tagger(Path(model)), paper), strict=True):
            reading.mentions = mentions
        reconcile(paper, defined)
    return paper
