"""Finding what lies near what, without comparing everything with everything."""

import numpy as np

from codex.geometry import Floats, Ints

MOST_NEIGHBOURS = 400  # more than any row of text holds; keeps a plot drawn in glyphs linear


def pairs_within(values: Floats, low: Floats, high: Floats) -> tuple[Ints, Ints]:
    """Each pair (i, j) for which low[i] <= values[j] <= high[i], in order of i."""
    order = np.argsort(values, kind="stable")
    ranked = values[order]
    first = np.searchsorted(ranked, low, "left")
    counts = (np.searchsorted(ranked, high, "right") - first).clip(0, MOST_NEIGHBOURS)
    i = np.repeat(np.arange(len(low)), counts)
    return i, order[np.arange(len(i)) + np.repeat(first - np.cumsum(counts) + counts, counts)]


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
    return np.flatnonzero(changes)


def run_lengths(starts: Ints, total: int) -> Ints:
    lengths: Ints = np.append(starts[1:], total) - starts
    return lengths
