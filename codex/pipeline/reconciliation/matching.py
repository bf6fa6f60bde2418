"""The candidates for a query: by name, within the asked types, and checked against properties."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from codex.kg.catalog import open_graph
from codex.kg.feedback import read_feedback
from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.linking.candidates import Candidate, candidate_for, find_candidates, similar_candidates
from codex.linking.tables.values import read_literal
from codex.linking.target import Target
from codex.linking.wording import MAX_NAME_LENGTH, Route, cell_wordings

Json = dict[str, Any]

USUAL_LIMIT, MOST_CANDIDATES = 5, 100
TYPED_DEPTH = 300  # names to look through for those of the asked type
PROPERTY_WEIGHT = 0.3  # of the score, if there are properties
ROUNDING = 0.005  # numbers this near, relative to their size, are one


class Reconciled(BaseModel):
    id: str


Value = str | bool | float | Reconciled


class Property(BaseModel):
    pid: str
    v: Value | list[Value] | None = None


class Query(BaseModel):
    query: str = ""
    type: str | list[str] | None = None
    type_strict: Literal["any", "should", "all"] | None = None
    limit: int | None = Field(None, ge=0)
    properties: list[Property] = Field([], max_length=100)


class Scored(NamedTuple):
    candidate: Candidate
    confirmed: bool
    agreeing: int
    contradicted: bool
    score: float


def reconcile(name: str, queries: Mapping[str, Query]) -> Json:
    target = Target(open_graph(name), feedback=read_feedback(name))
    return {key: {"result": answer(query, target)} for key, query in queries.items()}


def answer(query: Query, target: Target) -> list[Json]:
    graph, text = target.graph, query.query.strip()
    limit = min(query.limit or USUAL_LIMIT, MOST_CANDIDATES)
    wanted = type_test(query, graph)
    if (entity := graph.entity(text)) is not None:
        return [{**described(entity, graph), "score": 100, "match": True}] if wanted(entity) else []
    if not name_key(text) or len(text) > MAX_NAME_LENGTH:
        return []
    found = target.reviewed(text, candidates(text, graph, limit, wanted if query.type else None))
    ranked = [scored(each, query, target) for each in found if wanted(each.entity)]
    ranked.sort(
        key=lambda each: (each.score, each.candidate.standing, graph.degree[each.candidate.entity]),
        reverse=True,
    )
    sure = sure_one(ranked)
    ranked.sort(key=lambda each: each is not sure)
    return [
        {
            **described(each.candidate.entity, graph),
            "score": round(100 * each.score, 1),
            "match": each is sure,
            "features": [
                {"id": "name_fit", "value": round(each.candidate.fit, 2)},
                {"id": "agreeing_properties", "value": each.agreeing},
                {"id": "confirmed", "value": each.confirmed},
            ],
        }
        for each in ranked[:limit]
    ]


def type_test(query: Query, graph: Graph) -> Callable[[int], bool]:
    """OpenRefine says "should" when its user has chosen a type, and means it."""
    names = [query.type] if isinstance(query.type, str) else query.type or []
    kinds = [graph.entity(name) for name in names if name]
    enough = all if query.type_strict == "all" else any
    return lambda entity: not kinds or enough(kind in graph.types(entity) for kind in kinds)


def candidates(
    text: str, graph: Graph, limit: int, typed: Callable[[int], bool] | None
) -> list[Candidate]:
    found = find_candidates(text, cell_wordings(text, "", graph), graph, limit)
    if typed:
        key = name_key(text).lower()
        # A common name has more bearers than are kept, and the typed one may be among the rest.
        bearers = [each.entity for each in graph.senses(name_key(text)) if typed(each.entity)]
        found += [
            candidate_for(key, entity, graph)._replace(route=Route.SAME, fit=1.0)
            for entity in bearers[:MOST_CANDIDATES]
        ]
        found += similar_candidates(key, graph, TYPED_DEPTH, limit, typed)
    return list({each.entity: each for each in reversed(found)}.values())[::-1]


def scored(candidate: Candidate, query: Query, target: Target) -> Scored:
    verdicts = [
        agrees(candidate.entity, each, target.graph)
        for each in query.properties
        if each.v not in (None, "", [])
    ]
    confirmed = target.confirms(query.query, candidate.entity)
    missing = 1 - verdicts.count(True) / len(verdicts) if verdicts else 0
    score = 1 if confirmed else candidate.fit * (1 - PROPERTY_WEIGHT * missing)
    return Scored(candidate, confirmed, verdicts.count(True), False in verdicts, score)


def sure_one(ranked: list[Scored]) -> Scored | None:
    """OpenRefine takes a match unseen. So it bears the name, and no other fits as well."""
    bearers = [each for each in ranked if each.candidate.route <= Route.REWORDED]
    rivals = [each for each in ranked if each.confirmed] or [
        each for each in bearers if not each.contradicted
    ]
    if not rivals:
        return None
    best = max(map(strength, rivals))
    first, *tied = (each for each in rivals if strength(each) == best)
    return None if tied else first


def strength(each: Scored) -> tuple[int, bool]:
    return each.agreeing, each.candidate.route is Route.SAME


def agrees(entity: int, given: Property, graph: Graph) -> bool | None:
    """None if the graph is silent. A property that it does not know may stand for any."""
    predicate = graph.predicate(given.pid)
    targets = [to for number, to in graph.edges.pairs(entity) if predicate in (None, number)]
    texts = [text for number, text in graph.facts(entity) if predicate in (None, number)]
    values = given.v if isinstance(given.v, list) else [] if given.v is None else [given.v]
    if any(same for value in values for same in comparisons(value, targets, texts, graph)):
        return True
    return False if predicate is not None and (targets or texts) else None


def comparisons(value: Value, targets: list[int], texts: list[str], graph: Graph) -> Iterator[bool]:
    if isinstance(value, Reconciled):
        yield graph.entity(value.id) in targets
        return
    text = f"{value:.15g}" if isinstance(value, float) else str(value).strip()
    key, (year, number) = name_key(text), read_literal(text)
    yield graph.entity(text) in targets
    yield any(sense.entity in targets for sense in graph.senses(key))
    for other in texts:
        its_year, its_number = read_literal(other)
        if number is not None and its_number is not None:
            yield math.isclose(number, its_number, rel_tol=ROUNDING)
        elif year and its_year:
            yield other.startswith(text[:10]) or text.startswith(other)
        else:
            yield name_key(other).lower() == key.lower()


def named(entity: int, graph: Graph) -> Json:
    return {"id": graph.identifier(entity), "name": graph.label(entity)}


def described(entity: int, graph: Graph, types_as: str = "type") -> Json:
    description = graph.description(entity)
    return {
        **named(entity, graph),
        **({"description": description} if description else {}),
        types_as: [named(kind, graph) for kind in graph.direct_types(entity)],
    }
