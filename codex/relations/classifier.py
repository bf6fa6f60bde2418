"""The relation classifier, which shares a model file with the tagger of its mentions."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from codex.learn.maxent import Maxent
from codex.learn.modelfile import Model
from codex.relations.features import features
from codex.relations.pairs import Argument, Finding, Pair, pairs
from codex.relations.stated import is_asserted

KIND = "relations/2"
REACH = "reach"  # in a model's metadata: what `pairs` takes
UNRELATED = ""
MIN_PROBABILITY = 0.5
OF_ONE_HEAD = frozenset(["has_version", "has_url", "has_grant"])


class Classifier:
    def __init__(self, model: Model) -> None:
        self._maxent = Maxent(model)
        self._reach: dict[str, int] = model.metadata[REACH]

    def find(
        self,
        texts: Sequence[str],
        arguments: Sequence[Argument],
        least: float = MIN_PROBABILITY,
        wanted: Callable[[Pair], bool] | None = None,
    ) -> Iterator[Finding]:
        """The relations that the texts assert, with a probability of `least` or more.

        `wanted` spares the work of judging pairs that the caller has no use for.
        """
        found = list(filter(wanted, pairs(texts, arguments, self._reach)))
        if not found:
            return
        labels = self._maxent.labels
        probabilities = self._maxent.probabilities([features(texts, arguments, p) for p in found])
        probabilities[:, labels.index(UNRELATED)] = 0
        owned: set[int] = set()
        for row in np.argsort(-probabilities.max(axis=1), kind="stable").tolist():
            pair, best = found[row], int(probabilities[row].argmax())
            finding = Finding(labels[best], pair.head, pair.tail, float(probabilities[row, best]))
            if finding.score < least:
                return
            if is_asserted(finding.type, pair) and pair.tail not in owned:
                owned.update([pair.tail] * (finding.type in OF_ONE_HEAD))
                yield finding
