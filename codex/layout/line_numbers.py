"""The numbers that manuscripts print beside their lines."""

import numpy as np

from codex.geometry import Ints, Mask
from codex.layout.runs import Runs

FEWEST = 5
LONGEST = 5  # digits
STEPS = (1, 5, 10)
NUMBERED_ROWS = 0.8  # a list of references numbers fewer of its rows than this
PAGE_SHARE = 0.4  # of the height of the page's text
TEXT_SHARE = 0.8  # of its characters, on a page that is half empty
HEADER_REACH = 2.0  # ems
MOST_RUNS = 3  # in a row of prose
CELL = 12  # characters


def find_line_numbers(runs: Runs) -> Mask:
    """Which runs count lines: they go up evenly, down a strip that holds nothing else."""
    found = np.zeros(len(runs), bool)
    first = runs.codes[runs.start]
    short = np.flatnonzero((runs.length <= LONGEST) & (first >= ord("0")) & (first <= ord("9")))
    if len(short) < FEWEST:
        return found
    numbers = np.array([run for run in short.tolist() if runs.text(run).isdecimal()], int)
    numbers = numbers[np.argsort(runs.box[numbers, 0])]
    reach = np.maximum.accumulate(runs.box[numbers, 2])
    for strip in np.split(numbers, np.flatnonzero(runs.box[numbers[1:], 0] > reach[:-1]) + 1):
        if len(strip) >= FEWEST:
            found[strip] = _counts_lines(runs, strip[np.argsort(runs.baseline[strip])])
    return found


def _counts_lines(runs: Runs, strip: Ints) -> bool:
    steps = np.diff([int(runs.text(run)) for run in strip.tolist()])
    step = np.median(steps)
    if step not in STEPS or (steps == step).mean() < 0.8:
        return False
    x0, top, x1, bottom = runs.box.T
    high, low, em = top[strip].min(), bottom[strip].max(), runs.size[strip[0]]
    alongside = (bottom > high) & (top < low)
    tall = low - high > PAGE_SHARE * (bottom.max() - top.min())
    if not tall and runs.length[alongside].sum() < TEXT_SHARE * runs.length.sum():
        return False
    others = (bottom > high - HEADER_REACH * em) & (top < low)
    others[strip] = False
    # The header of a table, or the heading of a list, stands over its numbers.
    if (others & (x0 < x1[strip].max()) & (x1 > x0[strip].min())).any():
        return False
    if others.sum() > MOST_RUNS * len(strip) * step and np.median(runs.length[others]) < CELL:
        return False
    beside = others & (runs.length > LONGEST) & (abs(x0 - x1[strip].max()) < 8 * em)
    rows = len(np.unique(np.round(runs.baseline[beside] / em)))
    return bool(len(strip) * step >= NUMBERED_ROWS * rows)
