"""A tagger's opinions of one name, pooled over a paper."""

from collections import defaultdict
from collections.abc import Sequence

from codex.entities.reading import Mention, Reading

WEIGHT, MOST_OTHERS = 0.6, 3  # of each other occurrence, against 1 for a mention's own probability


def pooled(candidates: Sequence[list[Mention]], paper: Sequence[Reading]) -> list[list[Mention]]:
    """Each score moves towards the mean that the same words have for the type elsewhere."""
    places: defaultdict[str, dict[tuple[int, int, int], dict[str, float]]] = defaultdict(dict)
    for number, (reading, mentions) in enumerate(zip(paper, candidates, strict=True)):
        for mention in mentions:
            place = number, mention.first, mention.stop
            scores = places[reading.text(mention).lower()].setdefault(place, {})
            scores[mention.type] = mention.score

    found: list[list[Mention]] = [[] for _ in paper]
    for occurrences in places.values():
        totals: defaultdict[str, float] = defaultdict(float)
        for scores in occurrences.values():
            for entity_type, score in scores.items():
                totals[entity_type] += score
        others = len(occurrences) - 1
        weight = WEIGHT * min(others, MOST_OTHERS)
        for (number, first, stop), scores in occurrences.items():
            for entity_type, total in totals.items():
                own = scores.get(entity_type, 0)
                score = (own + weight * (total - own) / (others or 1)) / (1 + weight)
                found[number].append(Mention(first, stop, entity_type, score))
    return found
