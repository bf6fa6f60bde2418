"""Candidates that the ranker trusts too much, since its corpora hold few cases like them."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from codex.kg.names import name_key
from codex.kg.store import Graph, Standing
from codex.linking.candidates import SMALL_WORDS, Candidate
from codex.linking.mentions.features import Mention
from codex.linking.species import GENES
from codex.linking.wording import Route

DOUBTED = 0.5  # of its score is left to such a candidate, so by default it is never linked
FEW = 2  # documents
MIN_MISSPELT_LENGTH = 6
TWO_CAPITALS = re.compile(r"(?!NO|CO)[A-Z]{2}s?")  # but for two gases
CROWDED = frozenset(["chemical", "disease", "cell_type", "cell_line", *GENES])
COORDINATED = re.compile(r" (?:and|or|and/or) |[a-z]{3}/[a-z]{3}", re.IGNORECASE)


def is_doubtful(
    mention: Mention, candidate: Candidate, rivals: Sequence[Candidate], graph: Graph
) -> bool:
    return (
        _is_bare_acronym(mention, candidate, graph)
        or _is_one_of_several(mention, candidate)
        or _is_narrowed(mention, candidate, graph)
        or _is_outspelt(mention, candidate, rivals)
        or _ignores_head(mention, candidate, graph)
    )


def _ignores_head(mention: Mention, candidate: Candidate, graph: Graph) -> bool:
    """`cis-lutein` ends in the name of a chemical, so it is not Cisplatin for its first letters."""
    if mention.type != "chemical" or candidate.route is not Route.SIMILAR:
        return False
    before, _, head = name_key(mention.name).rpartition(" ")
    named = any(mention.type in graph.entity_types(entity) for entity, _ in graph.senses(head))
    return bool(before) and named and not any(head in n for n in graph.names(candidate.entity))


def _is_outspelt(mention: Mention, candidate: Candidate, rivals: Sequence[Candidate]) -> bool:
    """`asprin` is one slip from Aspirin, so it is none of the salts that are less like it."""
    key = name_key(mention.name)
    if candidate.route is not Route.SIMILAR or len(key) < MIN_MISSPELT_LENGTH or not key.isalpha():
        return False
    near = [each for each in rivals if OSA.distance(key, each.key) == 1]
    return bool(near) and candidate not in near


def _is_bare_acronym(mention: Mention, candidate: Candidate, graph: Graph) -> bool:
    """`MS` has dozens of senses, and a graph of everything lists one or two by chance."""
    if not (graph.is_general and mention.type in CROWDED and TWO_CAPITALS.fullmatch(mention.name)):
        return False
    letters, label = mention.name[:2].lower(), graph.label(candidate.entity)
    if candidate.key.lower() == letters:
        return not (mention.type in GENES and label == mention.name)
    # Another mention suggested it, and `amyloid deposits` has the initials of `AD` by chance.
    words = _words(label)
    return len(words) > 1 and not set(letters) <= {word[0] for word in words}


def _is_one_of_several(mention: Mention, candidate: Candidate) -> bool:
    """`levodopa/benserazide` is not its last part."""
    return candidate.route is Route.LATER_PART and bool(COORDINATED.search(mention.name))


def _is_narrowed(mention: Mention, candidate: Candidate, graph: Graph) -> bool:
    """In a few papers `blood loss` was Postpartum Hemorrhage. Here nothing says `postpartum`."""
    entity = candidate.entity
    if candidate.standing != Standing.ANNOTATED:
        return False
    if len({document for each, document in graph.uses(candidate.key) if each == entity}) > FEW:
        return False
    own = _words(graph.label(entity))
    broader = [
        words for kind in graph.ancestors(entity) if (words := _words(graph.label(kind))) < own
    ]
    if not broader:
        return False
    said = _words(f"{mention.name} {mention.context}")
    said.update(kin for word in _words(mention.name) for kin in graph.index.kin(word))
    return said.isdisjoint(own - max(broader, key=lambda words: (len(words), sorted(words))))


def _words(text: str) -> set[str]:
    return set(name_key(text).lower().split()) - SMALL_WORDS
