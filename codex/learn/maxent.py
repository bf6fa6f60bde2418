"""A maximum-entropy classifier over named features."""

from collections.abc import Iterable, Sequence

import numpy as np

from codex.learn.chain import Scores
from codex.learn.modelfile import Model

PART = "maxent"  # its name among a model's arrays and metadata


class Maxent:
    """A model from `codex.training.maxent.train_maxent`."""

    def __init__(self, model: Model) -> None:
        self.labels: list[str] = model.metadata[PART]["labels"]
        self._rows = {name: row for row, name in enumerate(model.metadata[PART]["features"], 1)}
        self._weights: Scores = model.arrays[PART]  # the bias, then features × labels

    def probabilities(self, items: Sequence[Iterable[str]]) -> Scores:
        """Items × labels. A feature that is listed twice counts once."""
        rows: list[int] = []
        starts = []
        for features in items:
            starts.append(len(rows))
            rows += [0, *filter(None, dict.fromkeys(map(self._rows.get, features)))]
        scores = np.add.reduceat(self._weights[rows], np.array(starts, dtype=np.intp))
        odds: Scores = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds
