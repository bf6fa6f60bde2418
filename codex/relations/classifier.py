"""The relation classifier, which shares a model file with the tagger of its mentions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from codex.learn.maxent import Maxent
from codex.learn.modelfile import Model
from codex.relations.pairs import Argument, Features, Pair, pairs
from codex.relations.stated import is_asserted

KIND = "relations/1"
REACH = "reach"  # in a model's metadata: what `pairs` takes
UNRELATED = ""
MIN_PROBABILITY = 0.5
OF_ONE_HEAD = frozenset(["has_version"])


class Finding(NamedTuple):
    type: str
    pair: Pair
    score: float


class Classifier:
    def __init__(self, model: Model) -> None:
        self._maxent = Maxent(model)
        self._reach: dict[str, int] = model.metadata[REACH]

    def find(
        self, texts: Sequence[str], arguments: Sequence[Argument], least: float = MIN_PROBABILITY
    ) -> Iterator[Finding]:
        """The relations that the texts assert, with a probability of `least` or more."""
        found = list(pairs(texts, arguments, self._reach))
        if not found:
            return
        features, labels = Features(texts, arguments), self._maxent.labels
        probabilities = self._maxent.probabilities(list(map(features.of, found)))
        probabilities[:, labels.index(UNRELATED)] = 0
        owned: set[int] = set()
        for row in np.argsort(-probabilities.max(axis=1), kind="stable").tolist():
            pair, best = found[row], int(probabilities[row].argmax())
            finding = Finding(labels[best], pair, float(probabilities[row, best]))
            if finding.score < least:
                return
            if is_asserted(finding.type, pair) and pair.tail not in owned:
                owned.update([pair.tail] * (finding.type in OF_ONE_HEAD))
                yield finding
