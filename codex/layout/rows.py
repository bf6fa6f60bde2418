"""Clustering runs into lines."""

import re

import numpy as np

from codex.geometry import Ints, Mask
from codex.layout.neighbours import components, pairs_within
from codex.layout.runs import Runs
from codex.pdf.types import Glyphs

# In ems.
SAME_ROW = 0.5
TOUCHING = 0.45
LOOSE_SPACE = 1.3  # justified lines stretch their spaces this far as a matter of course
STRETCHED_SPACE = 6.0
HANGING_GAP = 3.5
CELL_GAP = 12.0
NEXT_ROWS = 2.7
ALIGNED = 0.04

HANGING_MARK = re.compile(
    r"[\[(]?(?:\d{1,3}(?:\.\d{1,2})*|[A-Za-z](?:\.\d{1,2})*|[ivxIVX]{1,5})[.)\]|]{0,2}"
    r"|\[\w[\w+⁺]{1,8}\]|[^\w]|(?i:table|fig(?:ure|\.))[\dIVX]{1,4}[.:]?"
)
LONGEST_MARK = 11


def line_of_runs(runs: Runs, apart: Mask) -> Ints:
    """A number for each run, shared by the runs of one line. Those marked `apart` stay alone."""
    x0, x1 = runs.box[:, 0], runs.box[:, 2]
    reach = SAME_ROW * runs.size
    a, b = pairs_within(runs.baseline, runs.baseline - reach, runs.baseline + reach)
    larger, smaller = np.maximum(runs.size[a], runs.size[b]), np.minimum(runs.size[a], runs.size[b])
    gap = np.maximum(x0[b] - x1[a], x0[a] - x1[b]) / larger
    level = abs(runs.baseline[a] - runs.baseline[b]) < 0.25 * larger
    # Runs that overlap are scripts or marks drawn late; two long ones are separate texts.
    inset = np.minimum(runs.length[a], runs.length[b]) <= 12
    alike = (larger < 2.2 * smaller) & ~apart[a] & ~apart[b]
    touching = alike & (gap < TOUCHING) & ((gap > -1) | inset) & (level | inset)

    further = alike & ~touching & (x0[b] > x0[a]) & (gap > 0) & (gap < STRETCHED_SPACE)
    spaced = np.flatnonzero(further & (level | inset & (smaller < 0.9 * larger)))
    nearest = np.full(len(runs), np.inf)
    np.minimum.at(nearest, a[spaced], gap[spaced])
    spaced = spaced[gap[spaced] == nearest[a[spaced]]]
    left, right = a[spaced], b[spaced]
    joined = _is_space(runs, left, right) & (right == left + 1)
    follows = np.zeros(len(runs), bool)
    follows[right[joined]] = follows[b[touching & (x0[b] > x0[a])]] = True
    marks = ~joined & ~follows[left] & (gap[spaced] < HANGING_GAP)
    marks &= (runs.length[left] <= LONGEST_MARK) & (runs.length[right] > 3)
    # A number that is drawn at another time than the text, or ends a row of cells, is a cell.
    crowded = np.zeros(len(runs), bool)
    crowded[b[(x0[b] > x0[a]) & (gap < CELL_GAP) & (b == a + 1)]] = True
    in_turn = (right == left + 1) & level[spaced] & ~crowded[left]
    for pair in np.flatnonzero(marks).tolist():
        mark = runs.text(left[pair])
        joined[pair] = _hangs(mark, runs.text(right[pair])) and (in_turn[pair] or _is_mark(mark))
    touching[spaced[joined]] = True
    return components(len(runs), a[touching], b[touching])


def _is_space(runs: Runs, left: Ints, right: Ints) -> Mask:
    """Whether each gap is a wide space, judged by the rows above and below it.

    A gutter goes on through them, and their text starts again where this row's does.
    """
    x0, x1, em, baseline = runs.box[:, 0], runs.box[:, 2], runs.size[right], runs.baseline[right]
    gap, near = pairs_within(runs.baseline, baseline - NEXT_ROWS * em, baseline + NEXT_ROWS * em)
    before, after = left[gap], right[gap]
    distance = abs(runs.baseline[near] - baseline[gap]) / em[gap]
    other_row = distance > SAME_ROW
    aligned = other_row & (abs(x0[near] - x0[after]) < ALIGNED * em[gap])
    bridged = other_row & (distance < 1.6) & (x0[near] < x1[before]) & (x1[near] > x0[after])
    edges, bridges = (np.bincount(gap[mask], minlength=len(left)) for mask in (aligned, bridged))
    loose = x0[right] - x1[left] < LOOSE_SPACE * em
    return np.asarray((edges <= bridges // 2) & (loose | (bridges > 0)))


def _hangs(mark: str, text: str) -> bool:
    """A bullet, a reference's number or a heading's belongs to the words after it."""
    return bool(HANGING_MARK.fullmatch(mark)) and sum(map(str.isalpha, text[:12])) >= 3


def _is_mark(text: str) -> bool:
    """Unlike a bare number, "3." or a bullet is no value."""
    return not text[-1].isalnum() and text not in "-–—−+%"


def line_of_slanted(glyphs: Glyphs) -> Ints:
    """Slanted text has no rows: each stretch of glyphs that are drawn close together is a line."""
    steps = np.hypot(*np.diff(glyphs.box[:, :2], axis=0).T)
    return np.cumsum(np.append(False, steps > 2 * glyphs.size[1:]))
