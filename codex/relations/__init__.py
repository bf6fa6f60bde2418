"""Relations between a document's entities, and the results that it reports."""

from collections.abc import Sequence
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path

from codex.document import Document, Entity, Relation
from codex.entities.tagger import Tagger, load_tagger
from codex.kg.names import name_key
from codex.learn.modelfile import load_model
from codex.relations.classifier import KIND, REACH, Classifier
from codex.relations.pairs import Argument
from codex.resources import BUILTIN, shipped


def find_relations(
    document: Document, models: Sequence[str | PathLike[str]] = (BUILTIN,)
) -> list[Relation]:
    """In the order of their heads. A trained file has a classifier if its data had relations."""
    passages = list(document.passages())
    texts = [passage.text for passage in passages]
    positions = {passage.id: position for position, passage in enumerate(passages)}
    entities = document.entities
    arguments = [
        Argument(positions[entity.passage], entity.start, entity.end, entity.type, concept(entity))
        for entity in entities
    ]
    found = {
        (pair.head, pair.tail, relation_type): Relation(
            type=relation_type,
            head=entities[pair.head].id,
            tail=entities[pair.tail].id,
            score=round(score, 2),
            evidence=texts[arguments[pair.head].passage][slice(*pair.sentence)].strip(),
        )
        for classifier in filter(None, map(_classifier, reversed(models)))
        for relation_type, pair, score in classifier.find(texts, arguments)
    }
    return [found[key] for key in sorted(found)]


def concept(entity: Entity) -> str:
    """What a mention stands for, as far as is known."""
    return entity.link.id if entity.link else name_key(entity.long_form or entity.text)


def _classifier(model: str | PathLike[str]) -> Classifier | None:
    return _shipped() if model == BUILTIN else _beside(load_tagger(Path(model)))


@cache
def _shipped() -> Classifier:
    return Classifier(load_model(shipped("models", "relations.npz"), KIND))


@lru_cache(maxsize=8)
def _beside(tagger: Tagger) -> Classifier | None:
    return Classifier(tagger.model) if REACH in tagger.model.metadata else None
