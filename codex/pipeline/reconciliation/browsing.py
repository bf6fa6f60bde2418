"""The services around matching: a graph's types, suggestions, previews and more columns."""

import heapq
from collections.abc import Iterator
from itertools import islice
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from codex.errors import UsageError
from codex.export.markup import element, html_text
from codex.kg.catalog import open_graph
from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.kg.terms import TYPE
from codex.linking.search import search_graph
from codex.pipeline.reconciliation.matching import Json, Reconciled, described, named

Suggested = Literal["entity", "type", "property"]

DEFAULT_TYPES = 20
SUGGESTIONS = 10  # on a page
COMPLETIONS = 5000  # names with a prefix that are looked at
PREVIEWED = 12  # statements


def default_types(name: str) -> list[Json]:
    graph = open_graph(name)
    return [named(kind, graph) for kind in _main_classes(graph)]


def _main_classes(graph: Graph) -> list[int]:
    """The largest classes that things are said to be of, or an ontology's largest terms."""
    members, typing = np.asarray(graph.members).astype(np.int64), graph.predicate(TYPE)
    classes = np.flatnonzero(members)
    largest = classes[np.argsort(-members[classes], kind="stable")].tolist()
    direct = (kind for kind in largest if typing is None or typing in graph.roles.values(kind))
    return list(islice(direct, DEFAULT_TYPES))


def suggest(name: str, what: Suggested, prefix: str, cursor: int) -> list[Json]:
    graph = open_graph(name)
    if what == "property":
        text = prefix.casefold()
        found = (p for p in properties(name) if text in p["name"].casefold() or prefix == p["id"])
    else:
        entities = dict.fromkeys(_completions(prefix, graph, cursor + SUGGESTIONS, what == "type"))
        found = (described(entity, graph, "notable") for entity in entities)
    return list(islice(found, cursor, cursor + SUGGESTIONS))


def _completions(prefix: str, graph: Graph, count: int, classes: bool) -> Iterator[int]:
    """An identifier, then whole names, then the best known that begin so, then similar names."""

    def fits(entity: int | None) -> bool:
        return entity is not None and (not classes or graph.members[entity] > 0)

    if (entity := graph.entity(prefix)) is not None:
        yield entity
    if not (key := name_key(prefix)):
        return
    if classes:  # a graph's own types need not be among its names
        begun = prefix.strip().casefold()
        yield from (c for c in _main_classes(graph) if graph.label(c).casefold().startswith(begun))
    starts = dict.fromkeys([key, key.lower(), key.upper()])
    for keys in (starts, [k for start in starts for k in islice(graph.keys(start), COMPLETIONS)]):
        bearers = {sense.entity for each in keys for sense in graph.senses(each)}
        yield from heapq.nlargest(count, sorted(filter(fits, bearers)), graph.degree.__getitem__)
    for hit in search_graph(prefix, graph, count):
        if (entity := graph.entity(hit.id)) is not None and fits(entity):
            yield entity


def properties(name: str) -> list[Json]:
    graph = open_graph(name)
    concepts = map(graph.predicate_concept, range(len(graph.predicates)))
    return [{"id": concept.id, "name": concept.label} for concept in concepts]


class Extension(BaseModel):
    ids: list[str] = Field(max_length=1000)
    properties: list[Reconciled] = Field(max_length=100)


def extend(name: str, asked: Extension) -> Json:
    graph = open_graph(name)
    names = {each["id"]: each["name"] for each in properties(name)}
    wanted = [each.id for each in asked.properties]
    return {
        "meta": [{"id": id, "name": names.get(id, id)} for id in wanted],
        "rows": {id: {pid: _values(id, pid, graph) for pid in wanted} for id in asked.ids},
    }


def _values(identifier: str, predicate: str, graph: Graph) -> list[Json]:
    if (entity := graph.entity(identifier)) is None:
        return []
    wanted = graph.predicate(predicate)
    return [
        *(named(target, graph) for target in graph.objects(entity, predicate)),
        *({"str": text} for number, text in graph.facts(entity) if number == wanted),
    ]


def preview(name: str, identifier: str) -> str:
    graph = open_graph(name)
    if (entity := graph.entity(identifier)) is None:
        raise UsageError(f"{name} has no entity {identifier:.200}", "give one of its identifiers")
    edges = islice(graph.edges.pairs(entity), PREVIEWED)
    statements = [*graph.facts(entity), *((number, graph.label(to)) for number, to in edges)]
    on_the_web = identifier.startswith(("http://", "https://"))
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("title", graph.label(entity)),
        element("link", rel="stylesheet", href="/pages/plain.css"),
    )
    body = element(
        "body",
        element("h1", graph.label(entity)),
        element(
            "p", element("a", identifier, href=identifier if on_the_web else None, target="_blank")
        ),
        (
            element("p", element("b", graph.predicate_concept(number).label), " ", text)
            for number, text in statements[:PREVIEWED]
        ),
        class_="entity",
    )
    return f"<!doctype html>\n{html_text(element('html', head, body, lang='en'))}"
