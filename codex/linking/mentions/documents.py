"""Document-centric ranking: the annotated documents most like a mention's context vote."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, zip_longest

from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.linking.candidates import Candidate
from codex.linking.mentions.features import Mention, bag_of

TOP_DOCUMENTS = 100
SHARPNESS = 8  # how much less a document counts whose name for the entity fits less well
DOUBT = 0.1  # the vote for no link

Ranked = list[tuple[int, float]]
"""Entities with their scores, the best first."""


def rank_by_documents(mention: Mention, candidates: Sequence[Candidate], graph: Graph) -> Ranked:
    """Only documents that link a name like the mention's are asked."""
    bag = bag_of([name_key(f"{mention.name} {mention.context}")], graph).weights
    query = {graph.index.words.get(word): weight**2 for word, weight in bag.items()}
    ballots = [
        (
            candidate.fit**SHARPNESS
            * (0.5 + sum(query.get(word, 0) for word in graph.document_words.values(document))),
            entity,
        )
        for candidate in candidates
        for entity, document in graph.uses(candidate.key)
        if entity == candidate.entity
    ]
    votes: defaultdict[int, float] = defaultdict(float)
    for weight, entity in sorted(ballots, reverse=True)[:TOP_DOCUMENTS]:
        votes[entity] += weight
    total = DOUBT + sum(votes.values())
    return sorted(((entity, vote / total) for entity, vote in votes.items()), key=lambda p: -p[1])


def merged(by_entities: Ranked, by_documents: Ranked) -> Ranked:
    """Take from each list in turn, the entity-centric first, and keep each entity once."""
    scores: dict[int, float] = {}
    for entity, score in filter(None, chain(*zip_longest(by_entities, by_documents))):
        scores.setdefault(entity, score)
    return list(scores.items())
