"""Mentions of entities in a document's passages."""

from collections.abc import Sequence
from itertools import chain
from os import PathLike
from pathlib import Path

from codex.document import Document, Entity, Passage
from codex.entities import numbers
from codex.entities.builtin import recognise
from codex.entities.consistency import reconcile
from codex.entities.custom import custom_mentions, load_gazetteer
from codex.entities.reading import Defined, Mention, Reading, read, without_overlaps
from codex.entities.tagger import load_tagger
from codex.resources import BUILTIN

# In a user's data a name may well have two types, as a town and its team do.
SURE_OF_OWN_TYPE = 0.5

Paths = Sequence[str | PathLike[str]]


def find_entities(
    document: Document, models: Paths = (BUILTIN,), gazetteers: Paths = (), domain: str = "auto"
) -> list[Entity]:
    """Mentions in the order of the passages. Each model is `builtin` or a trained file's path.

    Of two mentions that overlap the longer wins, then a gazetteer's, then the earlier model's.
    """
    measured = {cell.id for table in document.tables for cell in table.cells if cell.quantity}
    passages = [passage for passage in document.passages() if passage.id not in measured]
    paper, defined = read([passage.text for passage in passages])
    opinions = [
        *(_listed(Path(path), paper, defined) for path in gazetteers),
        *(_tagged(model, paper, defined, domain) for model in models),
    ]
    entities: list[Entity] = []
    for reading, *found in zip(paper, *opinions, strict=True):
        for mention in without_overlaps(chain(*found)):
            entities.append(_entity(len(entities), mention, reading, passages[reading.passage]))
    return entities


def _listed(path: Path, paper: Sequence[Reading], defined: Defined) -> list[list[Mention]]:
    """A gazetteer's names in each sentence, and the abbreviations that the paper has for them."""
    for reading, mentions in zip(paper, custom_mentions(load_gazetteer(path), paper), strict=True):
        reading.mentions = mentions
    reconcile(paper, defined)
    return [reading.mentions for reading in paper]


def _tagged(
    model: str | PathLike[str], paper: Sequence[Reading], defined: Defined, domain: str
) -> list[list[Mention]]:
    """One model's mentions in each sentence."""
    if model == BUILTIN:
        recognise(paper, defined, domain)
    else:
        for reading, mentions in zip(paper, load_tagger(Path(model)).tag(paper), strict=True):
            reading.mentions = mentions
        reconcile(paper, defined, SURE_OF_OWN_TYPE)
    return [reading.mentions for reading in paper]


def _entity(number: int, mention: Mention, reading: Reading, passage: Passage) -> Entity:
    start, end = reading.sentence.span(mention.first, mention.stop)
    text = passage.text[start:end]
    return Entity(
        id=f"e{number}",
        type=mention.type,
        text=text,
        passage=passage.id,
        start=start,
        end=end,
        page=passage.page_at(start),
        score=round(mention.score, 2),
        long_form=mention.long_form,
        quantity=numbers.quantity_of(text) if mention.type == numbers.TYPE else None,
    )
