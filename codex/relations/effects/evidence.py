"""The candidates that an abstract relates, each with the two mentions that show it best."""

from collections.abc import Iterator
from itertools import product

from codex.relations.effects.abstract import Abstract, Candidate
from codex.relations.effects.features import is_indication, is_tight
from codex.relations.effects.model import Effects
from codex.relations.pairs import Finding
from codex.relations.stated import INDUCES, is_absent, is_asserted, is_denied

# These were chosen on BC5CDR's development set, and on abstracts of other topics.
MIN_PROBABILITY, MIN_TOPICALITY = 0.35, 0.1


def side_effects(abstract: Abstract, model: Effects) -> Iterator[Finding]:
    """Away from the topic, or for what was being treated, the words must say so outright."""
    topical = model.topicality(abstract.texts) >= MIN_TOPICALITY
    for candidate, score in zip(abstract.candidates, model.probabilities(abstract), strict=True):
        if score < MIN_PROBABILITY:
            continue
        outright = any(map(is_tight, candidate.pairs))
        credible = outright or (topical and not is_indication(candidate.disease))
        if credible and (mentions := _best_mentions(candidate)):
            yield Finding(INDUCES, *mentions, float(score))


def _best_mentions(candidate: Candidate) -> tuple[int, int] | None:
    """A statement; or, if nothing denies the relation, the two that are nearest to each other."""
    chemical, disease, pairs = candidate
    stated = [pair for pair in pairs if is_asserted(INDUCES, pair)]
    if not stated and any(map(is_denied, pairs)):
        return None
    if pairs:
        best = min(stated or pairs, key=lambda pair: (not is_tight(pair), len(pair.between)))
        return best.head, best.tail
    present = [use for use in disease.uses if not is_absent(use.before, use.after)]
    # At one distance, a drug that is named before the harm reads better.
    apart = [
        (abs(a.sentence - b.sentence), a.sentence > b.sentence, a.position, b.position)
        for a, b in product(chemical.uses, present)
    ]
    return min(apart)[2:] if apart else None
