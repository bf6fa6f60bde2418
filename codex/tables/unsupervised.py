"""Three ways to cells that need no training.

Partitioning and clustering are the two methods of Klampfl, Jack and Kern.
"""

import re

import numpy as np

from codex.geometry import Boxes, Floats, Ints, Mask
from codex.layout.neighbours import components, run_starts
from codex.tables.grid import Grid, X, Y, group_boxes, lanes_of, phrases, place, renumber
from codex.tables.projection import valleys
from codex.tables.rulings import between
from codex.tables.sheet import Sheet

WIDEST_SPACE = 0.65  # ems; a wider gap parts two phrases
SHARED_HEIGHT = 0.4  # of a word's height, with the row that it belongs to
DOUBLE_RULE = 3.0  # points
FULLY_RULED = 4  # rules between rows that show that every row has one
ENOUGH_RULES = 0.6  # of the separators that the text shows
FIGURE = re.compile(r"[-–−+<>$]?[\d.]")


def by_partition(sheet: Sheet) -> Grid:
    """Cut at the minima of the text's projections on each axis."""
    phrase = phrases(sheet, WIDEST_SPACE)
    box = group_boxes(sheet.box, phrase)
    xs = valleys(box[:, 0], box[:, 2])
    return place(sheet, phrase, xs, _unwrapped(sheet, phrase, xs, valleys(box[:, 1], box[:, 3])))


def by_clustering(sheet: Sheet) -> Grid:
    """Gather phrases into columns by horizontal overlap, and into rows by vertical overlap."""
    phrase = phrases(sheet, WIDEST_SPACE)
    box = group_boxes(sheet.box, phrase)
    inset = SHARED_HEIGHT / 2 * (box[:, 3] - box[:, 1])
    xs = _cluster_gaps(box[:, 0], box[:, 2])
    ys = _cluster_gaps(box[:, 1] + inset, box[:, 3] - inset)
    return place(sheet, phrase, xs, _unwrapped(sheet, phrase, xs, ys))


def by_rules(sheet: Sheet) -> Grid:
    """Cut at rules. Along an axis that has too few, cut at the projection's minima instead."""
    phrase = phrases(sheet, WIDEST_SPACE)
    box = group_boxes(sheet.box, phrase)
    x0, top, x1, bottom = sheet.extent
    xs, ys = (
        inner_positions(sheet.rules.plumb, x0, x1),
        inner_positions(sheet.rules.level, top, bottom),
    )
    gutters = valleys(box[:, 0], box[:, 2])
    if len(xs) < ENOUGH_RULES * len(gutters):
        xs = gutters
    borders = _unwrapped(sheet, phrase, xs, valleys(box[:, 1], box[:, 3]))
    if len(ys) < ENOUGH_RULES * len(borders):
        return place(sheet, phrase, xs, borders)
    grid = place(sheet, phrase, xs, ys)
    # Cells with no rule between them, one above the other, are one cell.
    board = grid.occupants()
    upper, lower = board[:-1].ravel(), board[1:].ravel()
    upper, lower = upper[(upper >= 0) & (lower >= 0)], lower[(upper >= 0) & (lower >= 0)]
    above, below = grid.box[upper], grid.box[lower]
    ruled = between(sheet.rules.level, above[:, 1], below[:, 3], (below[:, 0] + below[:, 2]) / 2)
    cell = renumber(components(len(grid.box), upper[~ruled], lower[~ruled]))
    return place(sheet, cell[grid.owner], xs, ys)


def inner_positions(segments: Floats, low: float, high: float) -> Floats:
    """Where rules lie strictly inside a stretch; a double rule counts once."""
    positions = segments[(segments[:, 0] > low) & (segments[:, 0] < high), 0]
    return np.asarray(positions[np.diff(positions, prepend=-np.inf) > DOUBLE_RULE])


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


def _unwrapped(sheet: Sheet, phrase: Ints, xs: Floats, ys: Floats) -> Floats:
    """The separators between text rows, less those that only part the lines of wrapped cells."""
    box = group_boxes(sheet.box, phrase)
    col, row = lanes_of(box, xs, X, sheet.em)[0], lanes_of(box, ys, Y, sheet.em)[0]
    filled = np.zeros((len(ys) + 1, len(xs) + 1), bool)
    figures, lower_case = filled.copy(), filled.copy()
    openings = [sheet.text[word] for word in run_starts(phrase).tolist()]
    filled[row, col] = True
    figures[row, col] = [bool(FIGURE.match(word)) for word in openings]
    lower_case[row, col] = [word[0].islower() or word[0] == "(" for word in openings]
    ruled = _ruled(sheet, box, row, len(ys))
    stacked_figures = (figures[1:] & figures[:-1]).sum(axis=1) >= max(len(xs) / 2, 1)
    boxed = ruled.sum() >= FULLY_RULED or (ruled.any() and len(sheet.rules.plumb) > len(xs))
    if boxed and stacked_figures[~ruled].sum() <= ruled.sum() / 2:
        return np.asarray(ys[ruled])
    goes_on = lower_case[1:].sum(axis=1) > filled[1:].sum(axis=1) / 2
    goes_on |= ~filled[1:, 0] & (figures[1:].sum(axis=1) == 0)
    goes_on &= ~stacked_figures & ~(filled[1:].all(axis=1) & figures[1:].any(axis=1))
    return np.asarray(ys[ruled | ~goes_on])


def _ruled(sheet: Sheet, box: Boxes, row: Ints, count: int) -> Mask:
    """For each separator, whether a rule lies between the text above it and the text below."""
    middle = (box[:, 1] + box[:, 3]) / 2
    centres = np.bincount(row, middle, count + 1) / np.bincount(row, minlength=count + 1).clip(1)
    ruled = np.zeros(count + 2, bool)
    ruled[np.searchsorted(np.maximum.accumulate(centres), sheet.rules.level[:, 0])] = True
    return ruled[1:-1]
