"""Two maximum-entropy models: one judges each candidate, the next weighs it against the others."""

from collections.abc import Sequence

import numpy as np

from codex.learn.chain import Scores
from codex.learn.maxent import PART, Maxent
from codex.learn.modelfile import Model
from codex.relations.effects.abstract import Abstract, Candidate, broader
from codex.relations.effects.features import features, topic_features
from codex.relations.effects.precedents import Precedents, precedent_features

KIND = "effects/1"
PRECEDENTS, RIVALRY, TOPIC = "precedents", "rivalry", "topic"  # parts of a model
FLOOR = 0.005  # of a probability, which keeps its log odds finite


class Effects:
    def __init__(self, model: Model) -> None:
        self._maxent, self._rivalry = Maxent(model), model.arrays[RIVALRY]
        self._precedents: Precedents = model.metadata[PRECEDENTS]
        self._topic = Maxent(
            Model(KIND, {PART: model.arrays[TOPIC]}, {PART: model.metadata[TOPIC]})
        )

    def topicality(self, texts: Sequence[str]) -> float:
        """The probability that they are a report of side effects."""
        return float(self._topic.probabilities([topic_features(texts)])[0, 1])

    def probabilities(self, abstract: Abstract) -> Scores:
        """Of each of its candidates, of which there must be one."""
        items = [
            seen + precedent_features(candidate, self._precedents)
            for candidate, seen in zip(abstract.candidates, features(abstract), strict=True)
        ]
        alone = self._maxent.probabilities(items)[:, 1]
        odds: Scores = np.exp(rivalry(abstract.candidates, alone) @ self._rivalry)
        return odds / (1 + odds)


def rivalry(candidates: Sequence[Candidate], probabilities: Scores) -> Scores:
    """Candidates × features: its own log odds, and the best among each kind of its rivals."""
    own = probabilities.clip(FLOOR, 1 - FLOOR)
    chemicals = [each.chemical.id for each in candidates]
    diseases = [each.disease.id for each in candidates]
    same_chemical, same_disease = (np.equal.outer(ids, ids) for ids in (chemicals, diseases))
    others = ~np.eye(len(own), dtype=bool)
    rivals = (
        others,
        others & same_chemical,
        others & same_disease,
        same_chemical & _narrower(diseases),  # only the most specific disease is annotated
        same_disease & _narrower(chemicals),
    )
    best = np.column_stack([own, *((mask * own).max(axis=1).clip(FLOOR) for mask in rivals)])
    return np.column_stack([np.ones_like(own), best[:, 1:], np.log(best / (1 - best))])


def _narrower(concepts: Sequence[str]) -> list[list[bool]]:
    above = list(map(broader, concepts))
    return [[concept in each for each in above] for concept in concepts]
