"""The features of a mention's candidates: the ten of the CODE report, and those of any name."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from math import fsum, log1p, sqrt
from typing import NamedTuple

from rapidfuzz.distance import JaroWinkler

from codex.kg.names import is_acronym, name_key, word_key
from codex.kg.store import Graph, Standing
from codex.kg.terms import SUBCLASS
from codex.linking.candidates import SMALL_WORDS, Candidate, name_features
from codex.linking.mentions.hints import Hint
from codex.linking.wording import Route

MAX_NAMES = 30
MAX_NEIGHBOURS = 30
MAX_DOCUMENTS = 50
BM25_K, BM25_B, USUAL_LENGTH = 1.2, 0.75, 20
COMPARISONS = 18  # features that only tell one candidate from another


class Mention(NamedTuple):
    name: str
    type: str
    context: str = ""  # the words around it
    species: str | None = None  # that the text is about, where it matters
    aliases: tuple[str, ...] = ()  # other names that the text gives it, such as a short form


class Bag(NamedTuple):
    counts: Mapping[str, int]
    weights: Mapping[str, float]  # TF-IDF, of length 1


def bag_of(keys: Iterable[str], graph: Graph) -> Bag:
    counts = Counter(" ".join(keys).lower().split())
    weights = {word: sqrt(count) * graph.index.rarity(word) for word, count in counts.items()}
    length = sqrt(fsum(weight**2 for weight in weights.values())) or 1
    return Bag(counts, {word: weight / length for word, weight in weights.items()})


class Known(NamedTuple):
    """What the graph says of an entity."""

    names: list[str]
    words: Bag  # of its names
    description: Bag  # or else the labels of its types and neighbours
    company: frozenset[int]  # its neighbours, and the entities of the documents that it is in
    parents: frozenset[int]


@lru_cache(2**13)
def _known_of(entity: int, graph: Graph) -> Known:
    names = graph.names(entity)[:MAX_NAMES]
    neighbours = graph.edges.values(entity, 1)[:MAX_NEIGHBOURS]
    description = graph.description(entity) or " ".join(map(graph.label, neighbours))
    documents = graph.seen_in.values(entity)[:MAX_DOCUMENTS]
    company = frozenset(neighbours).union(*map(graph.document_entities.values, documents))
    return Known(
        names,
        bag_of(names, graph),
        bag_of(map(word_key, description.split()), graph),
        company - {entity},
        frozenset(graph.objects(entity, SUBCLASS)),
    )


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
    senses = Counter(entity for entity, _ in graph.uses(name_key(mention.name)))
    degrees = [log1p(graph.degree[candidate.entity]) for candidate in candidates]
    rows = name_features(mention.name, candidates, graph)
    # Most names have one bearer. Their context could tell nothing, and is not read.
    plain = len(candidates) == 1 and candidates[0].route is Route.SAME
    compared = [[0.0] * COMPARISONS] if plain else _comparisons(mention, candidates, company, graph)
    for row, candidate, degree, more in zip(rows, candidates, degrees, compared, strict=True):
        entity, uses = candidate.entity, graph.uses(candidate.key)
        row += (
            log1p(graph.seen_in.count(entity)),  # the report's prior
            senses[entity] / (senses.total() + 0.5),  # and its sense prior
            sum(used == entity for used, _ in uses) / (len(uses) + 0.5),
            log1p(senses.total() - senses[entity]),
            degree,
            degree - max(degrees),
            log1p(graph.members[entity]),
            entity in company and candidate.route is not Route.SAME,
            candidate.standing == Standing.ANNOTATED,
            mention.type not in (graph.entity_types(entity) or [mention.type]),
            is_acronym(mention.name),
            *hints.get(entity, Hint()),
            log1p(len(hints)),
            graph.label(entity).endswith("s") == mention.name.endswith("s"),
            plain,
            *more,
        )
    return rows


def _comparisons(
    mention: Mention, candidates: Sequence[Candidate], company: Set[int], graph: Graph
) -> Iterator[list[float]]:
    key = name_key(mention.name)
    surface = bag_of([key], graph)
    around = set(map(word_key, mention.context.lower().split())) - surface.counts.keys()
    context = bag_of(around, graph)
    known = [_known_of(candidate.entity, graph) for candidate in candidates]
    children = Counter(parent for each in known for parent in each.parents)
    for candidate, (names, words, description, seen_with, parents) in zip(
        candidates, known, strict=True
    ):
        yield [
            max((JaroWinkler.similarity(key, name) for name in names), default=0),
            len(company & seen_with) / sqrt((1 + len(company)) * (1 + len(seen_with))),
            _cosine(surface, words),
            _cosine(surface, description),
            _cosine(context, words),
            _cosine(context, description),
            _bm25(surface, description, graph),
            _bm25(context, description, graph),
            # Beyond the report's ten.
            log1p(len(names)),
            log1p(children[candidate.entity]),
            not parents.isdisjoint(company),
            not parents.isdisjoint(other.entity for other in candidates),
            *_coverage(surface.counts, words.counts, graph),
            *_coverage(surface.counts, candidate.key.lower().split(), graph),
            *_coverage(candidate.key.lower().split(), surface.counts, graph),
        ]


def _coverage(words: Iterable[str], others: Collection[str], graph: Graph) -> tuple[float, float]:
    """The share of the words that the others have or stand for, and the rarest that they lack."""
    total = covered = worst = 0.0
    for word in words:
        if word not in SMALL_WORDS:
            rarity, worth = graph.index.rarity(word), 1.0
            if word not in others:
                kin = graph.index.kin(word)
                worth = max((kin[other] for other in kin if other in others), default=0)
            total, covered = total + rarity, covered + rarity * worth
            worst = max(worst, rarity * (1 - worth))
    return covered / (total or 1), worst
