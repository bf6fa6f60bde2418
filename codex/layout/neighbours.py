"""Finding what lies near what, without comparing everything with everything."""

import numpy as np

from codex.geometry import Floats, Ints

MOST_NEIGHBOURS = 400  # more than any row of text holds; keeps a plot drawn in glyphs linear


def pairs_within(values: Floats, low: Floats, high: Floats) -> tuple[Ints, Ints]:
    """Each pair (i, j) for which low[i] <= values[j] <= high[i], in order of i."""
    order = values.argsort(kind="stable")
    ranked = values[order]
    first = ranked.searchsorted(low, "left")
    counts = np.minimum(np.maximum(ranked.searchsorted(high, "right") - first, 0), MOST_NEIGHBOURS)
    i = np.arange(len(low)).repeat(counts)
    return i, order[np.arange(len(i)) + (first - counts.cumsum() + counts).repeat(counts)]


def components(count: int, a: Ints, b: Ints) -> Ints:
    """For each of `count` items, the lowest item that the links a-b connect it with."""
    root = np.arange(count)
    while (root[a] != root[b]).any():
        np.minimum.at(root, np.maximum(root[a], root[b]), np.minimum(root[a], root[b]))
        while ((higher := root[root]) != root).any():
            root = higher
    return root


def run_starts(values: Ints) -> Ints:
    """Where each run of equal values begins."""
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return changes.nonzero()[0]


def run_lengths(starts: Ints, total: int) -> Ints:
    lengths: Ints = np.concatenate((starts[1:], [total])) - starts
    return lengths
