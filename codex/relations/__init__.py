"""Relations between a document's entities, and the results that it reports."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path

from codex.document import Document, Entity, Label, Relation
from codex.entities.tagger import Tagger, load_tagger
from codex.kg.names import name_key
from codex.learn.modelfile import load_model
from codex.relations.classifier import KIND, REACH, Classifier
from codex.relations.effects import model as effects
from codex.relations.effects.abstract import CHEMICAL, Abstract
from codex.relations.effects.evidence import side_effects
from codex.relations.pairs import Argument, Finding, Pair, sentence_of
from codex.relations.parts import GENE_TYPES, named_parts, speaks_of_parts
from codex.relations.stated import INDUCES, is_asserted, is_reversed
from codex.resources import BUILTIN, shipped

SENTENCES_FILE, EFFECTS_FILE = "relations.npz", "relations-effects.npz"
MIN_ABSTRACT_SENTENCES, MAX_ABSTRACT_LENGTH = 3, 5000  # the length is in characters
MAX_CANDIDATES = 400  # each is weighed against all the others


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
    # A short text without an abstract is taken for one.
    opening = texts[: positions.get(Label.ABSTRACT, len(texts)) + 1]
    found: dict[tuple[int, int, str], Finding] = {}
    for model in reversed(models):
        if model == BUILTIN:
            findings = _builtin(texts, arguments, opening)
        elif classifier := _beside(load_tagger(Path(model))):
            findings = classifier.find(texts, arguments)
        else:
            continue
        found |= {(each.head, each.tail, each.type): each for each in findings}
    return [
        Relation(
            type=kind,
            head=entities[head].id,
            tail=entities[tail].id,
            score=round(score, 2),
            evidence=_evidence(texts, arguments[head], arguments[tail]),
        )
        for kind, head, tail, score in map(found.__getitem__, sorted(found))
    ]


def concept(entity: Entity) -> str:
    """What a mention stands for, as far as is known."""
    return entity.link.id if entity.link else name_key(entity.long_form or entity.text)


def _builtin(
    texts: Sequence[str], arguments: Sequence[Argument], opening: Sequence[str]
) -> Iterator[Finding]:
    """Side effects in the abstract are judged from all of it, and the rest by sentence."""
    judged = 0  # passages
    if sum(map(len, opening)) <= MAX_ABSTRACT_LENGTH:
        abstract = Abstract(opening, [each for each in arguments if each.passage < len(opening)])
        long_enough = len(abstract.sentences) >= MIN_ABSTRACT_SENTENCES
        if long_enough and 0 < len(abstract.candidates) <= MAX_CANDIDATES:
            judged = len(opening)
            yield from side_effects(abstract, _effects())

    def wanted(pair: Pair) -> bool:
        head = arguments[pair.head]
        if head.type == CHEMICAL:
            return head.passage >= judged and is_asserted(INDUCES, pair) and not is_reversed(pair)
        return head.type not in GENE_TYPES or speaks_of_parts(texts[head.passage], pair)

    yield from shipped_classifier().find(texts, arguments, wanted=wanted)
    yield from named_parts(texts, arguments)


def _evidence(texts: Sequence[str], *mentions: Argument) -> str:
    """The sentence of both, or each one's."""
    places = sorted({(each.passage, *sentence_of(texts[each.passage], each)) for each in mentions})
    return " … ".join(texts[passage][start:end].strip() for passage, start, end in places)


@cache
def shipped_classifier() -> Classifier:
    return Classifier(load_model(shipped("models", SENTENCES_FILE), KIND))


@cache
def _effects() -> effects.Effects:
    return effects.Effects(load_model(shipped("models", EFFECTS_FILE), effects.KIND))


@lru_cache(maxsize=8)
def _beside(tagger: Tagger) -> Classifier | None:
    return Classifier(tagger.model) if REACH in tagger.model.metadata else None
