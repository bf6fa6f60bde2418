"""The right answer to each question about a table whose words' cells are known."""

from typing import NamedTuple, cast

import numpy as np

from codex.geometry import Floats, Ints
from codex.tables.grid import Grid, X, Y
from codex.tables.learned import Question
from codex.tables.learned.rows import Stacked
from codex.tables.learned.spans import Reaches
from codex.tables.learned.wording import Phrases
from codex.tables.sheet import Sheet

UNKNOWN = -1


class Example(NamedTuple):
    sheet: Sheet
    cell: Ints  # the true cell of each word, or UNKNOWN
    slots: Ints  # of each true cell: first column, first row, and one past the last of each
    header: int | None  # rows
    printed: bool  # it is from a real article


def answer(example: Example, question: Question) -> Floats:
    """One row an item and one column an output: 1, 0, or NaN where the truth is silent."""
    about, phrases = question.about, cast(Phrases, question.phrases)
    match question.stage:
        case "gaps":
            word = cast(Ints, about)
            return 1 - _same_cell(example, word, word + 1)
        case "valleys":
            return _separators(example, phrases, cast(Floats, about))
        case "wraps":
            upper, lower, _, _ = cast(Stacked, about)
            return _same_cell(example, phrases.last[upper], phrases.first[lower])
        case "borders":
            return _borders(example, phrases)
        case stage:
            axis = X if stage == "across" else Y
            return _spans(example, cast(Grid, question.grid), cast(Reaches, about), axis)


def _same_cell(example: Example, a: Ints, b: Ints) -> Floats:
    first, second = example.cell[a], example.cell[b]
    return np.where(np.minimum(first, second) == UNKNOWN, np.nan, first == second)[:, None]


def _known_slots(example: Example, phrases: Phrases) -> tuple[Ints, Ints]:
    """The phrases that lie in one known cell, and that cell's slots."""
    cell = example.cell[phrases.first]
    known = np.flatnonzero((cell != UNKNOWN) & (cell == example.cell[phrases.last]))
    return known, example.slots[cell[known]]


def _best_cuts(cuts: Floats, start: Floats, end: Floats, first: Ints, stop: Ints) -> Floats:
    """For each true border between lanes, the cut that leaves least text on the wrong side."""
    chosen = np.zeros(len(cuts))
    length = end - start
    past = ((end[:, None] - cuts) / length[:, None]).clip(0, 1)
    for border in np.unique(first)[1:].tolist() if len(cuts) else ():
        if (stop <= border).any():
            wrong = past[stop <= border].sum(axis=0) + (1 - past[first >= border]).sum(axis=0)
            chosen[wrong.argmin()] = 1
    return chosen


def _separators(example: Example, phrases: Phrases, xs: Floats) -> Floats:
    known, slots = _known_slots(example, phrases)
    x0, _, x1, _ = phrases.box[known].T
    return _best_cuts(xs, x0, x1 + 0.01, slots[:, 0], slots[:, 2])[:, None]


def _borders(example: Example, phrases: Phrases) -> Floats:
    known, slots = _known_slots(example, phrases)
    row, count = phrases.row[known], int(phrases.row[-1])
    ends = _best_cuts(np.arange(count) + 1.0, row + 0.0, row + 1.0, slots[:, 1], slots[:, 3])
    seen = np.bincount(row, minlength=count + 1)
    ends[(seen[:-1] == 0) | (seen[1:] == 0)] = np.nan
    heads = np.full(count + 1, np.nan)
    if example.header is not None:
        heads[row] = slots[:, 1] < example.header
    return np.column_stack([ends, heads[:-1]])


def _spans(example: Example, grid: Grid, reaches: Reaches, axis: int) -> Floats:
    cell = example.cell[np.unique(grid.owner, return_index=True)[1]]
    first, stop = example.slots[cell][:, [axis, axis + 2]].T
    # Each lane of the grid stands for the true lane of the narrowest cells that start in it.
    lanes = np.full(grid.slots[:, axis + 2].max(), UNKNOWN)
    order = np.argsort(first - stop, kind="stable")
    order = order[cell[order] != UNKNOWN]
    lanes[grid.slots[order, axis]] = first[order]
    covered = (lanes >= first[:, None]) & (lanes < stop[:, None])
    true_start, true_count = covered.argmax(axis=1), covered.sum(axis=1)
    who, start, end = reaches
    right = (start == true_start[who]) & (end - start == true_count[who])
    answerable = (np.bincount(who, right, len(cell)) > 0) & (cell != UNKNOWN)
    return np.where(answerable[who], right, np.nan)[:, None]
