"""The chemicals and diseases of an abstract as concepts, and each pair of them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from codex.entities.tokens import sentence_bounds
from codex.kg.catalog import open_graph
from codex.kg.terms import SUBCLASS
from codex.relations.pairs import Argument, Pair, pairs, signature, words_in
from codex.resources import BUILTIN

CHEMICAL, DISEASE = "chemical", "disease"
REACH = {signature(CHEMICAL, DISEASE): 400}


class Use(NamedTuple):
    """A mention in its sentence."""

    position: int  # among the arguments
    sentence: int  # counted through the abstract; the title is 0
    text: str
    before: list[str]
    after: list[str]


class Concept(NamedTuple):
    id: str
    type: str
    uses: list[Use]


class Candidate(NamedTuple):
    chemical: Concept
    disease: Concept
    pairs: list[Pair]  # of their mentions in one sentence


class Abstract:
    def __init__(self, texts: Sequence[str], arguments: Sequence[Argument]) -> None:
        self.texts, self.arguments = texts, arguments
        self.sentences = [
            (passage, start, end)
            for passage, text in enumerate(texts)
            for start, end in pairwise(sentence_bounds(text))
        ]
        self.concepts = list(self._concepts())
        together = defaultdict(list)
        for pair in pairs(texts, arguments, REACH):
            together[arguments[pair.head].concept, arguments[pair.tail].concept].append(pair)
        self.candidates = [
            Candidate(chemical, disease, together[chemical.id, disease.id])
            for chemical in self.concepts
            for disease in self.concepts
            if (chemical.type, disease.type) == (CHEMICAL, DISEASE)
        ]

    def _concepts(self) -> Iterator[Concept]:
        named = {p: a for p, a in enumerate(self.arguments) if a.type in (CHEMICAL, DISEASE)}
        starts = [sentence[:2] for sentence in self.sentences]
        uses = defaultdict(list)
        for position, (passage, start, end, kind, concept) in named.items():
            number = bisect_right(starts, (passage, start)) - 1
            text, (_, opening, closing) = self.texts[passage], self.sentences[number]
            company = [each for each in named.values() if each.passage == passage]
            before = words_in(text, opening, start, company)
            after = words_in(text, end, closing, company)
            uses[concept, kind].append(Use(position, number, text[start:end], before, after))
        return (Concept(*key, found) for key, found in uses.items())


@lru_cache(maxsize=2**12)
def broader(concept: str) -> frozenset[str]:
    """All that is above it in MeSH."""
    graph = open_graph(BUILTIN)
    entity = graph.entity(concept)
    above = frozenset() if entity is None else graph.ancestors(entity) - {entity}
    return frozenset(map(graph.identifier, above))


@lru_cache(maxsize=2**12)
def parents(concept: str) -> tuple[str, ...]:
    graph = open_graph(BUILTIN)
    entity = graph.entity(concept)
    return () if entity is None else tuple(map(graph.identifier, graph.objects(entity, SUBCLASS)))


def short(concept: str) -> str:
    """`D008687` for its address, which would triple the size of the model."""
    return concept.rpartition("/")[2]
