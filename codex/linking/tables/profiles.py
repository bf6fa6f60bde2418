"""What the graph says about a candidate, in the form that rows and columns compare."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.kg.terms import DESCRIPTION, TYPE
from codex.linking.tables.values import read_literal

MAX_EDGES = 200


class Profile(NamedTuple):
    types: frozenset[int]
    direct_types: list[int]
    edges: list[tuple[int, int]]  # predicate and object, but for its types
    neighbours: frozenset[int]
    predicates: frozenset[int]  # of its edges and facts
    roles: list[int]  # the predicates of the edges that point at it
    words: frozenset[str]  # of its label
    qualifier: str  # the last word in its label's brackets: film, for `Fire (1996 film)`
    texts: list[tuple[int, str]]  # predicate and key
    years: list[tuple[int, int]]
    numbers: list[tuple[int, float]]


Profiles = Callable[[int], Profile]


@lru_cache(maxsize=8)
def profiles_of(graph: Graph) -> Profiles:
    return lru_cache(2**15)(partial(_profile, graph))


def _profile(graph: Graph, entity: int) -> Profile:
    typing, describing = graph.predicate(TYPE), graph.predicate(DESCRIPTION)
    edges = [edge for edge in graph.edges.pairs(entity) if edge[0] != typing][:MAX_EDGES]
    facts = graph.facts(entity)[:MAX_EDGES]
    texts, years, numbers = [], [], []
    for predicate, text in facts:
        year, number = read_literal(text)
        if year:
            years.append((predicate, year))
        elif number:
            numbers.append((predicate, number))
        elif predicate != describing:
            texts.append((predicate, text.casefold()))
    label = graph.label(entity)
    words, direct = name_key(label).lower().split(), graph.direct_types(entity)
    return Profile(
        graph.types(entity),
        direct,
        edges,
        frozenset([target for _, target in edges]),
        frozenset([predicate for predicate, _ in (*edges, *facts)]),
        graph.roles.values(entity),
        frozenset(words),
        words[-1] if words and label.endswith(")") else "",
        texts,
        years,
        numbers,
    )
