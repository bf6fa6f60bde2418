"""Features of where a line stands: on its page, in its column and against its neighbours."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from codex.geometry import Floats, Ints, enclose_runs
from codex.layout.labeller.table import LineTable, following, previous
from codex.layout.neighbours import pairs_within, run_starts
from codex.layout.types import Layout

Column = NDArray[Any]  # one number or truth value a line

COLUMN_REACH = 4  # lines up and down that show where a column's edges are


def squash(values: Floats, scale: float = 1.0) -> Floats:
    """Fine near zero and coarse far from it, so that small gaps and huge ones both tell."""
    return np.asarray(np.arcsinh(values / scale).clip(-6, 6) / 3)


def on_page(table: LineTable, layout: Layout) -> Iterator[Column]:
    frames = np.array([(f.width, f.height, f.page, f.turn, len(f.lines)) for f in layout.frames])
    width, height, page, turn, lines = frames[table.frame].T
    x0, _, x1, _ = table.box.T
    yield from (x0 / width, x1 / width, (x1 - x0) / width, table.baseline / height)
    yield squash(abs((x0 + x1) / 2 - width / 2), 5)
    yield from (page == 1, page == 2, page == layout.pdf.page_count, np.log(page).clip(0, 3) / 3)
    yield from (turn != 0, np.log(lines) / 5)
    starts = run_starts(table.frame)
    area = enclose_runs(table.box, starts)[table.frame]
    for side in range(4):
        yield squash(abs(table.box[:, side] - area[:, side]) / table.size)
    read = table.length.cumsum()
    yield from (read / read[-1], np.log1p(read / 200).clip(0, 5) / 3)
    yield np.log1p((read - read[starts][table.frame]) / 200) / 3
    for place, tolerance in ((x0, 0.6), (x1, 0.6), ((x0 + x1) / 2, 0.6), (table.baseline, 1.5)):
        yield np.log(_sharing(place, table.frame, tolerance)) / 3
    words = np.array([len(line.words) for line in table.lines])
    usual = np.median((x1 - x0)[words >= min(6, words.max())])
    yield ((x1 - x0) / max(usual, 1)).clip(0, 2.5)
    yield np.full(len(table), usual / width[0] < 0.5)


def _sharing(place: Floats, frame: Ints, tolerance: float) -> Ints:
    """How many lines of the same frame have this coordinate."""
    keys = place.clip(-1e4, 1e4) + frame * 1e5
    ranked = np.sort(keys)
    counts: Ints = ranked.searchsorted(keys + tolerance) - ranked.searchsorted(keys - tolerance)
    return counts


def against_neighbours(table: LineTable) -> Iterator[Column]:
    x0, _, x1, _ = table.box.T
    own, em = np.arange(len(table)), table.size
    for other in (table.above, table.below):
        alone = other == own
        distance = abs(table.baseline - table.baseline[other]) / em
        yield from (alone, squash(np.where(alone, 8, distance - table.leading), 0.2))
        yield from (squash((x0 - x0[other]) / em, 0.3), squash((x1 - x1[other]) / em, 0.5))
        yield squash(abs(x0 + x1 - x0[other] - x1[other]) / em, 0.3)
        yield squash(np.log(em / em[other]), 0.05)
    gap = (table.baseline - table.baseline[table.above]) / em
    yield from (squash(gap - gap[table.above], 0.1), squash(gap - gap[table.below], 0.1))
    for other in (previous(len(table)), following(len(table))):
        drop = (table.baseline - table.baseline[other]) / em
        yield from (table.frame == table.frame[other], table.cluster == table.cluster[other])
        yield from (squash(drop), abs(drop) < 0.5, squash((x0 - x0[other]) / em))
        yield table.style == table.style[other]


def in_column(table: LineTable, layout: Layout) -> Iterator[Column]:
    x0, _, x1, _ = table.box.T
    em, before = table.size, previous(len(table))
    starts = run_starts(table.cluster)
    cluster = enclose_runs(table.box, starts)[table.cluster]
    sizes = np.bincount(table.cluster)[table.cluster]
    rank = np.arange(len(table)) - starts[table.cluster]
    yield from (np.log(sizes) / 3, np.log1p(rank) / 3, np.log(sizes - rank) / 3)
    yield from (squash((x0 - cluster[:, 0]) / em, 0.3), squash((cluster[:, 2] - x1) / em, 0.5))
    left, right = _column_edges(table, cluster)
    indent, room = (x0 - left) / em, (right - x1) / em
    yield from (squash(indent, 0.3), squash(room, 0.5), squash(abs(indent - room), 0.3))
    yield squash(indent - indent[before], 0.3)

    words = np.concatenate([frame.words.box for frame in layout.frames])
    counts = np.array([len(frame.words.text) for frame in layout.frames])
    first = np.array([line.words.start for line in table.lines])
    first += (counts.cumsum() - counts)[table.frame]
    # A line that had room for the next one's first word was ended on purpose.
    spare = room[before] - (words[first, 2] - words[first, 0]) / em
    yield from (squash(spare), spare > 0.5, (spare > 0.5)[following(len(table))])
    yield from (squash(room[table.before], 0.5), table.before == before)
    order = np.argsort(first)
    gaps = words[:, 0] - np.roll(words[:, 2], 1)
    gaps[first] = 0
    widest = np.empty(len(table))
    widest[order] = np.maximum.reduceat(gaps, first[order])
    yield squash(widest / em, 0.3)
    second = (first + 1).clip(0, len(words) - 1)
    yield squash(gaps[second] / em, 0.3)
    yield abs(words[second, 0] - x0[table.below]) < 0.1 * em  # a hanging mark
    yield from _beside(table)


def _column_edges(table: LineTable, cluster: Floats) -> tuple[Floats, Floats]:
    """The edges of the text just above and below, leaving out what spans several columns."""
    left, right = cluster[:, 0], cluster[:, 2]
    for step in (table.above, table.below):
        other = step
        for _ in range(COLUMN_REACH):
            near = abs(cluster[other, 0] - cluster[:, 0]) < 12 * table.size
            long = cluster[:, 2] - cluster[:, 0] > 20 * table.size
            near &= ~long | (cluster[other, 2] - cluster[:, 2] < 12 * table.size)
            left = np.where(near, np.minimum(left, cluster[other, 0]), left)
            right = np.where(near, np.maximum(right, cluster[other, 2]), right)
            other = step[other]
    return left, right


def _beside(table: LineTable) -> Iterator[Column]:
    """How far off and how long the nearest lines to the left and right are."""
    height = table.baseline.clip(-1e4, 1e4) + table.frame * 1e5
    line, other = pairs_within(height, height - 0.7 * table.size, height + 0.7 * table.size)
    x0, _, x1, _ = table.box.T
    for gap in (x0[line] - x1[other], x0[other] - x1[line]):
        apart = gap > 0
        nearest, length = np.full(len(table), 500.0), np.zeros(len(table))
        np.minimum.at(nearest, line[apart], gap[apart])
        closest = gap == nearest[line]
        length[line[closest]] = table.length[other[closest]]
        yield from (squash(nearest / table.size), np.log1p(length) / 4)
