"""The one small network behind every learned decision about a table.

Each item is judged from its own features, from the items before and after it, and from the
mean of each group that it is in: its row, its column, the whole table.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from codex.geometry import Floats, Ints

ROUNDS = 2
Weights = Mapping[str, Floats]


class Items(NamedTuple):
    features: Floats
    groups: list[Ints]


def items(features: Sequence[ArrayLike], *groups: Ints) -> Items:
    """Each feature is a column, a block of columns, or one number for the whole table."""
    count = len(groups[0])
    blocks = [np.asarray(feature) for feature in features]
    widths = [block.shape[1] if block.ndim == 2 else 1 for block in blocks]
    matrix = np.empty((sum(widths), count), np.float32)
    start = 0
    for block, width in zip(blocks, widths, strict=True):
        matrix[start : start + width] = block.T
        start += width
    # Squashed, so that lengths and counts beyond those seen in training do no harm.
    return Items(np.arcsinh(matrix.T), list(groups))


def chances(weights: Weights, name: str, given: Items) -> Floats:
    """For each item, the probability of each of the network's outputs."""
    state = np.maximum(given.features @ weights[f"{name}.in"] + weights[f"{name}.in.bias"], 0)
    for step in range(ROUNDS):
        own, before, after, *pooled = weights[f"{name}.mix{step}"]
        mixed = state @ own + weights[f"{name}.mix{step}.bias"]
        mixed[1:] += state[:-1] @ before
        mixed[:-1] += state[1:] @ after
        for group, matrix in zip(given.groups, pooled, strict=True):
            mixed += (_means(state, group) @ matrix)[group]
        state = state + np.maximum(mixed, 0)
    scores = state @ weights[f"{name}.out"] + weights[f"{name}.out.bias"]
    return np.asarray(0.5 + 0.5 * np.tanh(scores / 2))


def _means(state: Floats, group: Ints) -> Floats:
    counts, width = np.bincount(group, minlength=1), state.shape[1]
    places = (group[:, None] * width + np.arange(width)).ravel()
    sums = np.bincount(places, state.ravel(), len(counts) * width).reshape(-1, width)
    return (sums / np.maximum(counts, 1)[:, None]).astype(np.float32)
