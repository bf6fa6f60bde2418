"""Train a classifier for `codex.learn.maxent.Maxent`."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress

import numpy as np

from codex.learn.maxent import PART
from codex.learn.modelfile import Model

MIN_ITEMS = 2  # that a feature must occur in, if any does


def train_maxent(
    kind: str,
    items: Sequence[Sequence[str]],
    labels: Sequence[str],
    *,
    l2: float = 1.0,
    least: float = 0,
) -> Model:
    """There must be two labels or more. Weights under `least` are dropped."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import MultiLabelBinarizer

    counts = Counter(chain.from_iterable(map(set, items)))
    needed = min(MIN_ITEMS, max(counts.values()))
    features = sorted(name for name, count in counts.items() if count >= needed)
    matrix = MultiLabelBinarizer(classes=features, sparse_output=True).fit_transform(
        [name for name in item if counts[name] >= needed] for item in items
    )
    fitted = LogisticRegression(C=1 / l2, max_iter=300, tol=1e-3).fit(matrix, labels)
    weights = np.vstack([fitted.intercept_, fitted.coef_.T])
    if weights.shape[1] == 1:  # of two labels, only the second is given weights
        weights = np.hstack([np.zeros_like(weights), weights])
    weights[1:][abs(weights[1:]) < least] = 0
    used = np.count_nonzero(weights[1:], axis=1) > 0
    described = {"labels": fitted.classes_.tolist(), "features": list(compress(features, used))}
    return Model(kind, {PART: weights[np.r_[True, used]].astype(np.float32)}, {PART: described})
