"""Cells by a series of learned decisions, each over what the unsupervised methods look at.

Gaps make phrases, valleys between phrases make columns, wrapped phrases make cells, borders
between text rows make rows, and last each cell takes the empty places that it spans.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from codex.geometry import Floats, Ints, Mask
from codex.layout.neighbours import components
from codex.tables.grid import Grid, X, Y, lanes_of, renumber, settle
from codex.tables.learned.columns import gap_items, valley_items
from codex.tables.learned.network import Items
from codex.tables.learned.rows import (
    Stacked,
    border_items,
    row_middles,
    stack_phrases,
    wrap_items,
)
from codex.tables.learned.spans import Reaches, span_items, stretch
from codex.tables.learned.wording import Phrases, read_phrases, word_traits
from codex.tables.sheet import Sheet

KIND = "table-cells/1"
LIKELY_BREAK = 0.1  # enough, for a gap that a column separator runs through
SURE_BREAK = 0.97
FUSING = 0.2  # rows that are expected to lose a border, at which a separator is kept
SURE_WRAP = 0.7  # enough to carry a cell over a row separator

Stage = Literal["gaps", "valleys", "wraps", "borders", "across", "down"]


class Question(NamedTuple):
    """What one network is asked, with what training needs to know the right answers."""

    stage: Stage
    items: Items
    about: Ints | Floats | Stacked | Reaches
    phrases: Phrases | None = None
    grid: Grid | None = None


Judge = Callable[[Question], Floats]


def decide(sheet: Sheet, judge: Judge) -> Grid:
    phrases, xs = _columns(sheet, judge)
    stacked = stack_phrases(phrases, *_columns_of(phrases, xs, sheet.em))
    grid = _rows(sheet, phrases, stacked, judge)
    stages: tuple[Stage, Stage] = "across", "down"
    for axis in (X, Y) if (grid.occupants() < 0).any() else ():
        if choices := span_items(sheet, phrases, grid, axis):
            reaches, asked = choices
            chance = judge(Question(stages[axis], asked, reaches, grid=grid))[:, 0]
            grid = replace(grid, slots=stretch(grid, axis, reaches, chance))
    return grid


def _columns(sheet: Sheet, judge: Judge) -> tuple[Phrases, Floats]:
    traits = word_traits(sheet)
    word, asked = gap_items(sheet, traits)
    parted = np.ones(len(traits) - 1)
    parted[word] = judge(Question("gaps", asked, word))[:, 0]
    phrases = read_phrases(sheet, traits, parted > 0.5)
    xs, asked = valley_items(sheet, phrases)
    chance = judge(Question("valleys", asked, xs, phrases))[:, 0]
    xs = xs[_with_needed(chance, xs, phrases, parted[phrases.last[:-1]])]
    column = np.searchsorted(xs, (sheet.box[:, 0] + sheet.box[:, 2]) / 2)
    crossed: Mask = np.diff(column) > 0
    return read_phrases(sheet, traits, parted > np.where(crossed, LIKELY_BREAK, 0.5)), xs


def _with_needed(chance: Floats, xs: Floats, phrases: Phrases, parted: Floats) -> Mask:
    """The likely separators, and the best one between cells that would otherwise fuse."""
    chosen: Mask = chance > 0.5
    pair = np.flatnonzero((np.diff(phrases.row) == 0) & (parted > SURE_BREAK))
    start, stop = np.searchsorted(xs, [phrases.box[pair, 2] - 1, phrases.box[pair + 1, 0] + 1])
    before = np.append(0, np.cumsum(chosen))
    fused = (before[start] == before[stop]) & (stop > start)
    for (low, high), rows in Counter(zip(start[fused], stop[fused], strict=True)).most_common():
        best = low + chance[low:high].argmax()
        chosen[best] |= not chosen[low:high].any() and rows * chance[best] > FUSING
    return chosen


def _columns_of(phrases: Phrases, xs: Floats, em: float) -> tuple[Ints, Ints]:
    """A column that two phrases of a row reach into goes to the one with more of it."""
    left, right = lanes_of(phrases.box, xs, X, em)
    for a in np.flatnonzero((np.diff(phrases.row) == 0) & (right[:-1] > left[1:])).tolist():
        b, col = a + 1, left[a + 1]
        wide_a, wide_b = right[a] - left[a] > 1, right[b] - col > 1
        if wide_a and wide_b:
            wide_a = phrases.box[a, 2] - xs[col - 1] < xs[col] - phrases.box[b, 0]
        if wide_a:
            right[a] -= 1
        elif wide_b:
            left[b] += 1
    return left, right


def _rows(sheet: Sheet, phrases: Phrases, stacked: Stacked, judge: Judge) -> Grid:
    asked = wrap_items(sheet, phrases, stacked)
    wraps = judge(Question("wraps", asked, stacked, phrases))[:, 0]
    asked = border_items(sheet, phrases, stacked, wraps)
    ends, heads = judge(Question("borders", asked, row_middles(sheet), phrases)).T
    table_row = np.append(0, np.cumsum(ends > 0.5))
    row = table_row[phrases.row]
    a, b, left, right = stacked
    sure = wraps > SURE_WRAP
    cell = renumber(components(len(row), a[sure], b[sure]))
    slots = np.column_stack([left, row, right, row + 1])
    grid = settle(sheet, phrases.of_word, slots, cell)
    # The header is the run of text rows from the top that is likeliest as a whole.
    depth = int(np.append(0, np.cumsum(heads - 0.5)).argmax())
    header = grid.slots[grid.owner[sheet.row < depth], 1].max(initial=-1) + 1
    return replace(grid, header=int(min(header, grid.height - 1)))
