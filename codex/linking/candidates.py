"""The entities that a name might stand for, and how well each one's name fits."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import fsum, log1p
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from codex.kg.names import NUMBERS, is_acronym, name_key
from codex.kg.store import Graph, Sense, Standing
from codex.linking.wording import Route, Wording

MAX_NAMESAKES = 60  # of one name; those with most edges stay
MAX_REWORDED = 24
MAX_LENDERS = 3
NAMES_PER_CANDIDATE = 3  # names are fetched by their words, and then chosen by their letters too
MIN_FIT = 0.42
SLIP = 0.75  # a name so alike may be the right one misspelt, so all its bearers count
SMALL_WORDS = frozenset(["of", "the", "and", "in"])


class Candidate(NamedTuple):
    entity: int
    key: str  # of the name that it was found by
    standing: int
    route: Route
    of_query: float  # the share of the query's words, weighed by rarity, that the name has
    of_name: float
    letters: float  # how alike the two are in spelling, whatever the order of their words
    fit: float  # all that by rule of thumb, from 0 to 1


FIT_OF_ROUTE = dict(zip(Route, (1.0, 0.97, 0.93, 0.88, 0.75, 0.8, 0.0), strict=True))


def find_candidates(
    name: str, wordings: Iterable[Wording], graph: Graph, similar: int
) -> list[Candidate]:
    """Each entity once, the best fit first: those of the wordings, and up to `similar` more."""
    key = name_key(name).lower()
    worded = worded_candidates(key, wordings, graph)
    if not similar:
        return worded
    known = {candidate.entity for candidate in worded}
    depth = NAMES_PER_CANDIDATE * similar
    more = similar_candidates(key, graph, depth, similar, lambda entity: entity not in known)
    return sorted(worded + more, key=lambda candidate: -candidate.fit)


def worded_candidates(key: str, wordings: Iterable[Wording], graph: Graph) -> list[Candidate]:
    found: dict[int, Candidate] = {}
    for other, route in wordings:
        if senses := graph.senses(other):
            measures = _measures(key, other.lower(), graph)
            for entity, standing in _best_known(senses, graph):
                if entity not in found:
                    found[entity] = _candidate(entity, other, standing, route, *measures)
    same = sum(candidate.route is Route.SAME for candidate in found.values())
    return sorted(found.values(), key=lambda candidate: -candidate.fit)[: same + MAX_REWORDED]


def similar_candidates(
    key: str, graph: Graph, depth: int, limit: int, wanted: Callable[[int], bool]
) -> list[Candidate]:
    """The wanted entities of the likest names among the first `depth` that the index gives."""
    names = [
        _candidate(0, other, 0, Route.SIMILAR, of_query, of_name, _letters(key, other.lower()))
        for other, of_query, of_name in graph.index.similar(key, depth)
    ]
    found: dict[int, Candidate] = {}
    for name in sorted(names, key=lambda name: -name.fit):
        if name.fit < MIN_FIT or len(found) >= limit:
            break
        senses = [sense for sense in graph.senses(name.key) if wanted(sense.entity)]
        most = MAX_NAMESAKES if not found and name.letters > SLIP else limit
        for entity, standing in _best_known(senses, graph)[:most]:
            found.setdefault(entity, Candidate(entity, name.key, standing, *name[3:]))
    return list(found.values())


def lent_candidates(
    name: str, graph: Graph, thesaurus: Graph, wanted: Callable[[int], bool]
) -> list[Candidate]:
    """The entities that share most names with a wanted one that has this name in the thesaurus."""
    key, found = name_key(name), {}
    senses = [sense for sense in thesaurus.senses(key) if wanted(sense.entity)]
    for sense in _best_known(senses, thesaurus)[:MAX_LENDERS]:
        names = [name_key(thesaurus.label(sense.entity)), *thesaurus.names(sense.entity)]
        shared = Counter(e for n in names if not is_acronym(n) for e, _ in graph.senses(n))
        for entity in sorted(shared, key=lambda e: (-shared[e], -graph.degree[e]))[:1]:
            found[entity] = _candidate(entity, key, Standing.BORROWED, Route.SAME, 1, 1, 1)
    return list(found.values())


def candidate_for(key: str, entity: int, graph: Graph) -> Candidate:
    """An entity that its context or a user suggests for a name, however unlike it."""
    names = graph.names(entity) or [name_key(graph.label(entity))]
    other = max(names, key=lambda name: _letters(key, name.lower()))
    measures = _measures(key, other.lower(), graph)
    return _candidate(entity, other, Standing.SYNONYM, Route.SIMILAR, *measures)


def _best_known(senses: list[Sense], graph: Graph) -> list[Sense]:
    return sorted(senses, key=lambda sense: -graph.degree[sense.entity])[:MAX_NAMESAKES]


def _candidate(
    entity: int,
    key: str,
    standing: int,
    route: Route,
    of_query: float,
    of_name: float,
    letters: float,
) -> Candidate:
    fit = max((of_query + of_name) / 4 + letters / 2, FIT_OF_ROUTE[route])
    return Candidate(entity, key, standing, route, of_query, of_name, letters, fit)


def _letters(key: str, other: str) -> float:
    if key == other:
        return 1.0
    return max(fuzz.ratio(key, other), fuzz.token_sort_ratio(key, other) - 1) / 100


def _measures(key: str, other: str, graph: Graph) -> tuple[float, float, float]:
    if key == other:
        return 1.0, 1.0, 1.0
    own, others = set(key.split()) - SMALL_WORDS, set(other.split()) - SMALL_WORDS
    shared, *totals = (
        fsum(map(graph.index.rarity, words)) for words in (own & others, own, others)
    )
    return shared / (totals[0] or 1), shared / (totals[1] or 1), _letters(key, other)


def _numerals(key: str) -> set[str]:
    return {NUMBERS.get(word, word) for word in key.split() if word in NUMBERS or word.isdigit()}


def name_features(name: str, candidates: Sequence[Candidate], graph: Graph) -> list[list[float]]:
    """For each candidate: how its name fits, also beside the others'."""
    key = name_key(name).lower()
    words, numerals, folded = key.split(), _numerals(key), name.casefold()
    best = max(candidate.fit for candidate in candidates)
    unknown = [word not in graph.index.words for word in words] or [True]
    of_name = [
        log1p(len(key)),
        len(words) == 1,
        name.isupper(),
        sum(unknown) / len(unknown),
        log1p(sum(map(graph.index.rarity, words))),
        any(candidate.route is Route.SAME for candidate in candidates),
        log1p(sum(candidate.fit > best - 0.02 for candidate in candidates)),
    ]
    rows = []
    for candidate in candidates:
        other, label = candidate.key.lower(), graph.label(candidate.entity).casefold()
        other_numerals, bare = _numerals(other), label.partition(" (")[0].partition(", ")[0]
        qualified = bare != label and len(folded) < len(label)  # `Paris, Texas` for `Paris`
        label = bare if qualified else label
        rows.append(
            [
                *(candidate.route is route for route in Route),
                candidate.standing == Standing.LABEL,
                candidate.standing == Standing.BORROWED,
                candidate.of_query,
                candidate.of_name,
                candidate.letters,
                candidate.fit,
                best - candidate.fit,
                1 / (1 + OSA.distance(key, other)),
                1 / (1 + OSA.distance(folded, label)),
                fuzz.ratio(folded, label) / 100,
                fuzz.partial_ratio(key, other) / 100,
                qualified,
                other.startswith(key),
                key.startswith(other),
                key[:1] == other[:1],
                key[-3:] == other[-3:],
                max(-3, min(3, other.count(" ") - key.count(" "))),
                bool(numerals - other_numerals),
                bool(other_numerals - numerals),
                *of_name,
            ]
        )
    return rows


NAME_FEATURES = 33
