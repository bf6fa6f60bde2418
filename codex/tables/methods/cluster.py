"""Klampfl, Jack and Kern's clustering: gather phrases that overlap into columns, and into rows."""

import numpy as np

from codex.geometry import Floats
from codex.tables.grid import (
    Grid,
    group_boxes,
    phrases,
    place,
)
from codex.tables.sheet import Sheet
from codex.tables.wrapping import unwrapped

SHARED_HEIGHT = 0.4  # of a word's height, with the row that it belongs to


def cut(sheet: Sheet) -> Grid:
    phrase = phrases(sheet)
    box = group_boxes(sheet.box, phrase)
    inset = SHARED_HEIGHT / 2 * (box[:, 3] - box[:, 1])
    xs = _cluster_gaps(box[:, 0], box[:, 2])
    ys = _cluster_gaps(box[:, 1] + inset, box[:, 3] - inset)
    return place(sheet, phrase, xs, unwrapped(sheet, phrase, xs, ys))


def _cluster_gaps(start: Floats, end: Floats) -> Floats:
    """Narrow stretches found the clusters; one that overlaps several is left to span them."""
    clusters: list[tuple[float, float]] = []
    for low, high in sorted(
        zip(start.tolist(), end.tolist(), strict=True), key=lambda s: s[1] - s[0]
    ):
        met = [i for i, (a, b) in enumerate(clusters) if a < high and low < b]
        if not met:
            clusters.append((low, high))
        elif len(met) == 1:
            clusters[met[0]] = min(low, clusters[met[0]][0]), max(high, clusters[met[0]][1])
    edges = np.array(sorted(clusters))
    return np.asarray((edges[:-1, 1] + edges[1:, 0]) / 2)
