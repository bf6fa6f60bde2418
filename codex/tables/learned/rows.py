"""The questions that find rows: which phrases wrap, and which text rows end a table row."""

from typing import NamedTuple

import numpy as np

from codex.geometry import Floats, Ints
from codex.tables.grid import covered_slots
from codex.tables.learned.network import Items, items
from codex.tables.learned.wording import BRACKET, BULLET, LOWER_CASE, NUMBER, UPPER_CASE, Phrases
from codex.tables.rulings import between, length_between
from codex.tables.sheet import Sheet

ACROSS = 0.8  # of the table's width


class Stacked(NamedTuple):
    """Each phrase with the next one down in its columns, column after column."""

    upper: Ints
    lower: Ints
    left: Ints  # the first column of every phrase
    right: Ints  # and one past its last


def stack_phrases(phrases: Phrases, left: Ints, right: Ints) -> Stacked:
    phrase, row, col = covered_slots(np.column_stack([left, phrases.row, right, phrases.row + 1]))
    order = np.lexsort((row, col))
    phrase, row, col = phrase[order], row[order], col[order]
    upper, lower = phrase[:-1], phrase[1:]
    kept = (np.diff(col) == 0) & (np.diff(row) > 0)
    kept &= col[1:] == np.maximum(left[upper], left[lower])
    return Stacked(upper[kept], lower[kept], left, right)


def row_middles(sheet: Sheet) -> Floats:
    middles = (sheet.box[:, 1] + sheet.box[:, 3]) / 2
    return np.maximum.accumulate(np.bincount(sheet.row, middles) / np.bincount(sheet.row))


def wrap_items(sheet: Sheet, phrases: Phrases, stacked: Stacked) -> Items:
    a, b, left, right = stacked
    em, row, (x0, top, x1, bottom) = sheet.em, phrases.row, phrases.box.T
    middle, width, columns = (top + bottom) / 2, (x1 - x0) / em, right.max()
    step = (middle[b] - middle[a]) / em
    low, usual, high = np.quantile(step, [0.05, 0.5, 0.9]).clip(0.5) if len(a) else (1, 1, 1)
    widest, margin = np.full(columns, 0.5), np.full(columns, x1.max())
    np.maximum.at(widest, left, width * (right - left == 1))
    np.minimum.at(margin, left, x0)
    next_word = (sheet.box[phrases.first[b], 2] - x0[b]) / em
    at = (np.maximum(x0[a], x0[b]) + np.minimum(x1[a], x1[b])) / 2
    shifts = np.array([x0[b] - x0[a], x1[b] - x1[a], (x0[b] + x1[b] - x0[a] - x1[a]) / 2]).T / em
    traits = _row_traits(sheet, phrases, stacked)
    drawn = sheet.drawn[phrases.first[b]] - sheet.drawn[phrases.last[a]]
    features = [
        4 * (step - 1.2),
        8 * np.log(step.clip(0.3)[:, None] / [low, usual, high]),
        4 * (low - 1.2),
        row[b] - row[a] - 1,
        3 * between(sheet.rules.level, middle[a], middle[b], at),
        2 * between(sheet.shading.level, middle[a], middle[b], at),
        length_between(sheet.rules.level, middle[a], middle[b]) / sheet.extent.width,
        len(sheet.rules.plumb) > 2,
        shifts,
        abs(shifts) < 0.1,
        (x0[a] - margin[left[a]]) / em,
        (x0[b] - margin[left[b]]) / em,
        width[a] + next_word + 0.25 - widest[left[a]],  # would the next word have fitted?
        2 * width[a] / widest[left[a]],
        2 * width[b] / widest[left[b]],
        widest[left[a]] / 5,
        right[a] - left[a] - 1,
        right[b] - left[b] - 1,
        left[b] == 0,
        right[b] == columns,
        columns / 4,
        2 * _ruled_share(sheet, phrases),
        sheet.style[phrases.last[a]] == sheet.style[phrases.first[b]],
        2 * (drawn == 1),
        drawn < 0,
        traits[row[a]],
        traits[row[b]],
        phrases.opening[a][:, [NUMBER, BRACKET, BULLET, UPPER_CASE, LOWER_CASE]],
        phrases.closing[a],
        phrases.opening[b],
        phrases.summary[a],
        phrases.summary[b],
    ]
    return items(features, row[a], row[b], left[b], np.zeros(len(a), int))


def border_items(sheet: Sheet, phrases: Phrases, stacked: Stacked, wraps: Floats) -> Items:
    """One item between each two text rows. `wraps` is the chance that a pair is one cell."""
    middles, traits = row_middles(sheet), _row_traits(sheet, phrases, stacked)
    count, columns = len(middles) - 1, stacked.right.max()
    step = np.diff(middles) / sheet.em
    start, end = phrases.row[stacked.upper], phrases.row[stacked.lower]
    near, stub = end - start == 1, stacked.left[stacked.lower] == 0
    votes = []
    for chance in (wraps, 1 - wraps):
        shares = (chance, chance / (end - start), chance * near, chance * stub)
        for share in shares:
            changes = np.bincount(start, share, count + 1) - np.bincount(end, share, count + 1)
            votes.append(np.cumsum(changes)[:count])
        votes += [
            np.bincount(start, chance, count + 1)[:count],
            np.bincount(end, chance, count + 1)[1:],
        ]
    tally = np.array(votes).T
    low, usual, high = np.quantile(step, [0.05, 0.5, 0.9]).clip(0.3) if count else (1, 1, 1)
    features = [
        4 * (step - 1.2),
        6 * np.log(step.clip(0.2)[:, None] / [low, usual, high]),
        2 * tally,
        3 * tally / columns,
        3 * tally[:, :6] / (tally[:, :6] + tally[:, 6:] + 0.05),
        3 * _ruled(sheet.rules.level, middles, sheet),
        2 * _ruled(sheet.shading.level, middles, sheet),
        len(sheet.rules.plumb) > 2,
        columns / 4,
        count / 10,
        2 * _ruled_share(sheet, phrases),
        np.arange(count) == count - 1,
        traits[:-1],
        traits[1:],
    ]
    return items(features, np.zeros(count, int))


def _ruled(level: Floats, middles: Floats, sheet: Sheet) -> Floats:
    """The share of the table's width that is ruled between each two text rows."""
    return (length_between(level, middles[:-1], middles[1:]) / sheet.extent.width).clip(max=1)


def _ruled_share(sheet: Sheet, phrases: Phrases) -> float:
    """Rules against the text rows that start at the left edge: near 1 when every row has one."""
    x0 = sheet.extent.x0
    openings = ((phrases.box[:, 0] < x0 + sheet.em) & (phrases.opening[:, LOWER_CASE] == 0)).sum()
    return float(min(len(sheet.rules.level) / (openings + 1), 1.5))


def _row_traits(sheet: Sheet, phrases: Phrases, stacked: Stacked) -> Floats:
    row, middles = phrases.row, row_middles(sheet)
    count = np.bincount(row)
    level = np.vstack([sheet.rules.level, sheet.shading.level])
    across = _ruled(level, middles, sheet) > ACROSS
    above = np.append(0, np.cumsum(across))
    return np.column_stack(
        [
            2 * count / stacked.right.max(),
            count == 1,
            np.bincount(row, stacked.left == 0),
            np.bincount(row, stacked.right - stacked.left > 1),
            np.bincount(row, phrases.summary[:, 1]) / count,
            np.bincount(row, phrases.summary[:, 2]) / count,
            np.arange(len(count)).clip(max=12) / 2,
            (above == 0) & across.any(),
            above == 1,
            np.full(len(count), 2 * above[-1] / len(count)),
        ]
    )
