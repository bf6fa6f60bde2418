"""Questions about one name: what it means in its context, what it may mean, and corrections."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from pydantic import BaseModel

from codex.document import Alternative, Document, Entity, Link, Source
from codex.errors import UsageError
from codex.kg.catalog import open_graph
from codex.kg.feedback import give_feedback
from codex.linking.document import mentions_of
from codex.linking.mentions import rank_mentions
from codex.linking.mentions.features import Mention
from codex.linking.search import search_graph
from codex.linking.target import Target
from codex.pipeline.links import targets_for
from codex.pipeline.options import Options
from codex.pipeline.plain_text import read_plain_text
from codex.resources import LIVE

NO_TYPE = "misc"
NAMES_FOR_TYPES = 10  # the types that a name may have are those of its likest entities
MOST_CANDIDATES = 10


class Found(BaseModel):
    id: str
    label: str
    fit: float  # of its name, from 0 to 1; no probability
    types: list[str]
    description: str | None
    graph: str


class Sense(Alternative):
    types: list[str]
    description: str | None
    graph: str


class Meaning(BaseModel):
    link: Link | None  # None when no candidate is likely enough
    candidates: list[Sense]


def search_graphs(text: str, graphs: Sequence[str], limit: int) -> list[Found]:
    found = [
        Found(**hit._asdict(), graph=name)
        for name in graphs
        if name != LIVE
        for hit in search_graph(text, open_graph(name), limit)
    ]
    return sorted(found, key=lambda each: -each.fit)[:limit]


def graph_holding(identifier: str, graphs: Sequence[str]) -> str:
    """The first of the graphs that has an entity. Wikidata's API is taken to have any other."""
    for name in sorted(graphs, key=lambda name: name == LIVE):
        if name == LIVE or open_graph(name).entity(identifier) is not None:
            return name
    raise UsageError(
        f"there is no entity {identifier} in {', '.join(graphs)}",
        "give an identifier that a search of the graph shows",
    )


def record_verdict(name: str, identifier: str, right: bool, graphs: Sequence[str]) -> str:
    """Gives the graph that the verdict is about."""
    graph = graph_holding(identifier, graphs)
    give_feedback(graph, name, identifier, right)
    return graph


class Offer(NamedTuple):
    target: Target
    ranked: list[tuple[int, float]]


def disambiguate(name: str, context: str, kind: str | None, options: Options) -> Meaning:
    """Link a name as if it stood in a paper. The context's other mentions have their say."""
    document, entity = _in_context(" ".join(name.split()), " ".join(context.split()), options)
    entity.type = kind or entity.type
    groups = mentions_of(document)
    asked = next((mention for mention, entities in groups.items() if entity in entities), None)
    if asked is None:  # of a type that is never linked
        return Meaning(link=None, candidates=[])
    others = [mention for mention in groups if mention != asked]
    with ExitStack() as stack:
        offers = [
            Offer(target, _ranked(asked, others, kind is not None, target, options))
            for target in targets_for(document, options.graphs, options.linking, stack)
        ]
        links = (target.link(ranked, options.linking.min_score) for target, ranked in offers)
        senses = [sense for offer in offers for sense in _senses(offer)]
        return Meaning(
            link=max(filter(None, links), key=lambda link: round(link.score, 1), default=None),
            candidates=sorted(senses, key=lambda sense: -sense.score)[:MOST_CANDIDATES],
        )


def _in_context(name: str, context: str, options: Options) -> tuple[Document, Entity]:
    """The context with its mentions, and the name's own, which the taggers may have missed."""
    from codex.entities import find_entities
    from codex.entities.abbreviations import definitions

    word = rf"(?<!\w){re.escape(name)}(?!\w)"
    found = re.search(word, context) or re.search(word, context, re.IGNORECASE)
    text = context if found else f"{name}. {context}"
    start, end = found.span() if found else (0, len(name))
    name = text[start:end]  # as the context spells it
    document = read_plain_text(text.encode("utf-8-sig"), Source(name="", sha256=""))
    document.entities = find_entities(document, options.models, options.gazetteers, options.domain)
    entity = next((entity for entity in document.entities if entity.text == name), None)
    if entity is None:
        long_form = next((each.long for each in definitions(text) if each.short == name), None)
        entity = Entity(id="", type=NO_TYPE, text=name, passage="p0", start=start, end=end, score=1)
        entity.long_form = long_form
        document.entities = [e for e in document.entities if e.end <= start or e.start >= end]
        document.entities.append(entity)
    return document, entity


def _ranked(
    asked: Mention, others: Sequence[Mention], typed: bool, target: Target, options: Options
) -> list[tuple[int, float]]:
    """Where neither the user nor a tagger knows a type that fits, each likely type has a share."""

    def rank(kind: str) -> list[tuple[int, float]]:
        return rank_mentions([asked._replace(type=kind), *others], target, options.linking)[0]

    ranked = rank(asked.type)
    if typed or (ranked and asked.type != NO_TYPE):
        return ranked
    graph = target.graph
    alike = (graph.entity(hit.id) for hit in search_graph(asked.name, graph, NAMES_FOR_TYPES))
    kinds = {kind for entity in alike if entity is not None for kind in graph.entity_types(entity)}
    pairs = [*ranked, *(pair for kind in sorted(kinds) for pair in rank(kind))]
    best = dict(sorted(pairs, key=lambda pair: pair[1]))
    total = max(1, sum(best.values()))
    return sorted(((entity, score / total) for entity, score in best.items()), key=lambda p: -p[1])


def _senses(offer: Offer) -> Iterator[Sense]:
    graph = offer.target.graph
    for entity, score in offer.ranked[:MOST_CANDIDATES]:
        yield Sense(
            **dict(graph.concept(entity)),
            score=round(score, 2),
            types=[graph.label(kind) for kind in graph.direct_types(entity)],
            description=graph.description(entity),
            graph=graph.name,
        )
