"""Choose among a name's candidates, or choose none: a wrong link is worse than none."""

from collections.abc import Iterable

from codex.document import Link
from codex.kg.store import Standing
from codex.linking.candidates import Candidate, Route

# For each kind of evidence, about the share of links that were right on BC5CDR's development set,
# in a graph compiled without that set.
SCORE_OF_STANDING = {
    Standing.LABEL: 0.98,
    Standing.SYNONYM: 0.95,
    Standing.ANNOTATED: 0.93,
    Standing.BORROWED: 0.9,
}
FACTOR_OF_ROUTE = {
    Route.SAME: 1.0,
    Route.INFLECTED: 0.94,
    Route.SALT: 0.9,
    Route.REWORDED: 0.88,
    Route.BROADER: 0.7,
}
ALSO_FITS = {"chemical": "protein"}  # MeSH files drugs such as interferon under proteins
FACTOR_OF_OTHER_TYPE = 0.9


def best_link(candidates: Iterable[Candidate], entity_type: str) -> Link | None:
    """The link to the best candidate of a type. None where two in one graph are equally good."""
    scored = [(score, c) for c in candidates if (score := _score(c, entity_type))]
    if not scored:
        return None
    top, best = max(scored, key=lambda pair: pair[0])
    if any(
        score == top and c.graph is best.graph and c.entity != best.entity for score, c in scored
    ):
        return None
    concept = best.graph.concept(best.entity)
    return Link(id=concept.id, label=concept.label, score=round(top, 2))


def _score(candidate: Candidate, entity_type: str) -> float:
    score = SCORE_OF_STANDING[candidate.standing] * FACTOR_OF_ROUTE[candidate.route]
    types = candidate.graph.entity_types(candidate.entity)
    if not types or entity_type in types:
        return score
    return score * FACTOR_OF_OTHER_TYPE if ALSO_FITS.get(entity_type) in types else 0
