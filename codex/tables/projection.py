"""How stretches of an axis pile up, and where they thin out."""

import numpy as np

from codex.geometry import Floats, Ints

VALLEY = 0.34  # the most that a minimum may be of the lower peak beside it


def valleys(start: Floats, end: Floats) -> Floats:
    """The middle of each minimum of the projection that is far below the peaks on both sides."""
    edges = np.unique(np.concatenate([start, end]))
    depth = depth_at(start, end, (edges[:-1] + edges[1:]) / 2).tolist()
    found, peak, lowest = [], 0, 0
    for at, count in enumerate(depth):
        if depth[lowest] <= VALLEY * min(peak, count):
            found.append(lowest)
            peak = 0
        if count >= peak or count < depth[lowest]:
            peak, lowest = max(peak, count), at
    found = [at for at in found if at]
    return np.asarray((edges[found] + edges[1:][found]) / 2)


def depth_at(start: Floats, end: Floats, positions: Floats) -> Ints:
    """How many of the stretches from start to end hold each position."""
    opened = np.searchsorted(np.sort(start), positions)
    return np.asarray(opened - np.searchsorted(np.sort(end), positions, "right"))
