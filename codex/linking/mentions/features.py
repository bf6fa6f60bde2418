"""A mention's candidates and their features: the ten of the CODE report, and those of any name."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from math import fsum, log1p, sqrt
from typing import NamedTuple

from rapidfuzz.distance import OSA, JaroWinkler

from codex.kg.names import is_acronym, name_key
from codex.kg.store import Graph, Standing
from codex.kg.terms import TAXON, TYPE_PREFIX
from codex.linking.candidates import Candidate, name_features, similar_candidates, worded_candidates
from codex.linking.mentions.hints import Hint
from codex.linking.target import Target
from codex.linking.wording import Route, mention_wordings

# MeSH files interferon under proteins, and insulin under chemicals.
ALSO_FITS = {
    "chemical": "protein",
    "protein": "chemical",
    "cell_line": "cell_type",
    "cell_type": "cell_line",
    "organisation": "funding",
}
SEARCH_DEPTH = 50
SIMILAR = 14
MAX_NAMES = 30
MAX_NEIGHBOURS = 30
MAX_DOCUMENTS = 50
BM25_K, BM25_B, USUAL_LENGTH = 1.2, 0.75, 20


class Mention(NamedTuple):
    name: str
    type: str
    context: str = ""  # the words around it
    species: str | None = None  # that the text is about, where it matters
    aliases: tuple[str, ...] = ()  # other names that the text gives it, such as a short form


class Bag(NamedTuple):
    counts: Mapping[str, int]
    weights: Mapping[str, float]  # TF-IDF, of length 1


def mention_candidates(mention: Mention, target: Target, search: bool = True) -> list[Candidate]:
    """Broader and similar names count only when no entity of the mention's type bears the name."""
    graph, key = target.graph, name_key(mention.name).lower()
    wanted = {mention.type, ALSO_FITS.get(mention.type, mention.type)}

    def fits(entity: int) -> bool:
        types = graph.entity_types(entity)
        fitting = not types or mention.type in types or (wanted & types and "dna" not in types)
        return bool(fitting) and _of_species(entity, mention.species, graph)

    worded = worded_candidates(key, mention_wordings(mention.name, graph), graph)
    found = target.reviewed(mention.name, [c for c in worded if fits(c.entity)])
    if any(candidate.route is Route.SAME for candidate in found):
        return target.reviewed(mention.name, [c for c in found if c.route <= Route.REWORDED])
    if search and _may_have(wanted, graph):
        known = {candidate.entity for candidate in found}
        more = similar_candidates(
            key, graph, SEARCH_DEPTH, SIMILAR, lambda entity: entity not in known and fits(entity)
        )
        found = target.reviewed(mention.name, found + [c for c in more if _may_be(key, c.key)])
    return found


def _may_be(key: str, other: str) -> bool:
    """Of two words that start differently, one is no slip for the other but a new name."""
    return " " in key + other or key[:2] == other[:2].lower() or OSA.distance(key, other) <= 1


def _may_have(types: Set[str], graph: Graph) -> bool:
    """The built-in graph has no people, so it is not searched for one."""
    return not graph.is_general or any(graph.entity(TYPE_PREFIX + t) is not None for t in types)


def _of_species(entity: int, species: str | None, graph: Graph) -> bool:
    taxa = graph.objects(entity, TAXON) if species else []
    return not taxa or any(name_key(species) in graph.names(taxon) for taxon in taxa)


def bag_of(keys: Iterable[str], graph: Graph) -> Bag:
    counts = Counter(" ".join(keys).lower().split())
    weights = {word: sqrt(count) * graph.index.rarity(word) for word, count in counts.items()}
    length = sqrt(fsum(weight**2 for weight in weights.values())) or 1
    return Bag(counts, {word: weight / length for word, weight in weights.items()})


@lru_cache(2**13)
def _known_of(entity: int, graph: Graph) -> tuple[list[str], Bag, Bag, frozenset[int]]:
    """Its names, their words, the words of its description, and the entities seen with it.

    Where it has no description, the labels of its types and neighbours stand in.
    """
    names = graph.names(entity)[:MAX_NAMES]
    neighbours = graph.edges.values(entity, 1)[:MAX_NEIGHBOURS]
    description = graph.description(entity) or " ".join(map(graph.label, neighbours))
    documents = graph.seen_in.values(entity)[:MAX_DOCUMENTS]
    company = frozenset(neighbours).union(*map(graph.document_entities.values, documents))
    return names, bag_of(names, graph), bag_of([name_key(description)], graph), company - {entity}


def _cosine(query: Bag, text: Bag) -> float:
    return fsum(
        query.weights[w] * text.weights[w] for w in query.weights.keys() & text.weights.keys()
    )


def _bm25(query: Bag, text: Bag, graph: Graph) -> float:
    shared = query.counts.keys() & text.counts.keys()
    damping = BM25_K * (1 - BM25_B + BM25_B * len(text.counts) / USUAL_LENGTH)
    return log1p(
        fsum(
            graph.index.rarity(word)
            * text.counts[word]
            * (BM25_K + 1)
            / (text.counts[word] + damping)
            for word in shared
        )
    )


def mention_features(
    mention: Mention,
    candidates: Sequence[Candidate],
    hints: Mapping[int, Hint],
    company: Set[int],
    graph: Graph,
) -> list[list[float]]:
    """`company` has the entities that the document's other mentions surely name."""
    key = name_key(mention.name)
    surface = bag_of([key], graph)
    context = bag_of(set(name_key(mention.context).lower().split()) - set(surface.counts), graph)
    senses = Counter(entity for entity, _ in graph.uses(key))
    degrees = [log1p(graph.degree[candidate.entity]) for candidate in candidates]
    rows = name_features(mention.name, candidates, graph)
    for row, candidate, degree in zip(rows, candidates, degrees, strict=True):
        entity = candidate.entity
        names, words, description, seen_with = _known_of(entity, graph)
        likeness = max((JaroWinkler.similarity(key, name) for name in names), default=0)
        uses = graph.uses(candidate.key)
        row += (
            likeness,
            log1p(graph.seen_in.count(entity)),  # prior
            senses[entity] / (senses.total() + 0.5),  # sense prior
            len(company & seen_with) / sqrt((1 + len(company)) * (1 + len(seen_with))),
            _cosine(surface, words),
            _cosine(surface, description),
            _cosine(context, words),
            _cosine(context, description),
            _bm25(surface, description, graph),
            _bm25(context, description, graph),
            # Beyond the report's ten.
            fsum(weight**2 for word, weight in surface.weights.items() if word in words.counts),
            sum(used == entity for used, _ in uses) / (len(uses) + 0.5),
            log1p(senses.total() - senses[entity]),
            degree,
            degree - max(degrees),
            log1p(len(names)),
            entity in company and candidate.route is not Route.SAME,
            candidate.standing == Standing.ANNOTATED,
            mention.type not in (graph.entity_types(entity) or [mention.type]),
            is_acronym(mention.name),
            *hints.get(entity, Hint()),
            log1p(len(hints)),
            graph.label(entity).endswith("s") == mention.name.endswith("s"),
        )
    return rows
