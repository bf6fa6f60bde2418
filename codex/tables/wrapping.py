"""Which text rows only go on with the wrapped cells above them, judged without training."""

import re

import numpy as np

from codex.geometry import Boxes, Floats, Ints, Mask
from codex.layout.neighbours import run_starts
from codex.tables.grid import X, Y, group_boxes, lanes_of
from codex.tables.sheet import Sheet

FULLY_RULED = 4  # rules between rows that show that every row has one
FIGURE = re.compile(r"[-–−+<>$]?[\d.]")


def unwrapped(sheet: Sheet, phrase: Ints, xs: Floats, ys: Floats) -> Floats:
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
