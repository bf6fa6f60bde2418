"""The questions that find columns: which gaps part two cells, and which valleys two columns."""

import numpy as np

from codex.geometry import Floats, Ints
from codex.tables.grid import X, lanes_of
from codex.tables.learned.network import Items, items
from codex.tables.learned.wording import BULLET, LENGTH, LOWER_CASE, Phrases
from codex.tables.projection import depth_at
from codex.tables.rulings import length_between
from codex.tables.sheet import Sheet

# In ems.
SURE_GAP = 3.0
WIDEST_WALLED_SPACE = 8.0
ALIGNED = 0.06
SPACE = 0.2


def gap_items(sheet: Sheet, traits: Floats) -> tuple[Ints, Items]:
    """The words whose gap to the next word may be a space, and what there is to judge it by."""
    x0, x1, em = sheet.box[:, 0], sheet.box[:, 2], sheet.em
    widths = (x0[1:] - x1[:-1]) / em
    in_row = np.diff(sheet.row) == 0
    # Between walls, justified text may stretch its spaces to any width.
    widest = WIDEST_WALLED_SPACE if len(sheet.rules.plumb) > 2 else SURE_GAP
    word = np.flatnonzero(in_row & (widths < widest) & ~sheet.walled)
    left, right, gap = x1[word], x0[word + 1], widths[word]
    rows, middle = sheet.row[-1] + 1, (left + right) / 2
    around = np.concatenate([[9], np.where(in_row, widths, 9), [9]]).clip(max=9)
    # Words grown by a space each cover a whole phrase, yet leave a gutter open.
    crossed = depth_at(x0 - SPACE * em, x1 + SPACE * em, np.array([left, middle, right]))
    struck = depth_at(x0, x1, np.array([left + 0.05 * em, middle, right - 0.05 * em]))
    beside = depth_at(x0, x1, np.array([left - 0.3 * em, right + 0.3 * em]))
    opens = np.append(True, ~in_row | (widths > 0.6))
    closes = np.append(opens[1:], True)
    centres = (x0 + x1) / 2
    lined_up = np.array(
        [
            _near(values, at, ALIGNED * em)
            for values, at in (
                (x0, right),
                (x1, left),
                (x0[opens], right),
                (x1[closes], left),
                (x1[closes], x1[word + 1]),
                (x0[opens], x0[word]),
                (centres, centres[word]),
                (centres, centres[word + 1]),
            )
        ]
    )
    walls = length_between(sheet.rules.plumb, left - 0.1 * em, right + 0.1 * em)
    features = [
        4 * gap,
        gap,
        np.log(gap.clip(0.05) / max(np.quantile(gap, 0.25), 0.1) if len(gap) else gap),
        around[word],
        around[word + 2],
        20 * abs(around[word] - gap).clip(max=0.3),
        20 * abs(around[word + 2] - gap).clip(max=0.3),
        3 * crossed.T / rows,
        3 * struck.T / rows,
        struck.min(axis=0),
        3 * beside.T / rows,
        3 * lined_up.T / rows,
        lined_up[:4].T / 2,
        2 * _walled_share(sheet),
        sheet.parted_by(sheet.shading.plumb)[word],
        walls / sheet.extent.height,
        len(sheet.rules.plumb) > 2,
        _near(sheet.joints, middle, (right - left) / 2 + 0.1 * em) > 0,
        abs(sheet.drawn[word + 1] - sheet.drawn[word]) > 1,
        sheet.style[word] == sheet.style[word + 1],
        sheet.row[word] / 3,
        rows / 10,
        (left - x0.min()) / sheet.extent.width,
        traits[word],
        traits[word + 1],
    ]
    stripe = ((middle - x0.min()) // (1.5 * em)).clip(0, 500).astype(int)
    return word, items(features, sheet.row[word], stripe, np.zeros(len(word), int))


def valley_items(sheet: Sheet, phrases: Phrases) -> tuple[Floats, Items]:
    """Each place where a phrase ends and next one starts, left to right, in any rows."""
    em, rows, height = sheet.em, sheet.row[-1] + 1, sheet.extent.height
    inset = np.minimum(0.05 * em, (phrases.box[:, 2] - phrases.box[:, 0]) / 3)
    x0, x1 = phrases.box[:, 0] + inset, phrases.box[:, 2] - inset
    edges = np.concatenate([x0, x1])
    order = np.argsort(edges, kind="stable")
    ends = order >= len(x0)
    low = np.flatnonzero(ends[:-1] & ~ends[1:])
    left, right = edges[order[low]], edges[order[low + 1]]
    xs, count = (left + right) / 2, len(low)
    depths = np.cumsum(np.where(ends, -1, 1))
    depth, peaks = depths[low], np.maximum.reduceat(depths, np.append(0, low))

    first, stop = lanes_of(phrases.box, xs, X, 0)
    alone = stop - first == 1
    held = np.array(
        [
            np.bincount(first, weights, count + 1)
            for weights in (
                alone,
                alone * phrases.summary[:, 1],
                alone * (phrases.row < 2),
                np.ones(len(first)),
                alone * (phrases.opening[:, LENGTH] < 0.2),
                alone * phrases.opening[:, BULLET],
                alone * phrases.opening[:, LOWER_CASE],
            )
        ]
    ).T
    # Two phrases of a row need a separator between them; the fewer they may choose from,
    # the more each is needed.
    pair = np.flatnonzero(np.diff(phrases.row) == 0)
    start, end = stop[pair] - 1, first[pair + 1]
    choices = np.maximum(end - start, 1)
    needed = np.array(
        [
            np.cumsum(np.bincount(start, share, count + 1) - np.bincount(end, share, count + 1))
            for share in (np.ones(len(pair)), 1 / choices, choices == 1)
        ]
    ).T[:count]
    top, body = phrases.row < 2, phrases.row >= min(3, rows // 2)
    bounds = np.concatenate([[x0.min()], xs, [x1.max()]])
    spacing = np.diff(bounds) / em
    walls = length_between(sheet.rules.plumb, bounds[:-1], bounds[1:])
    features = [
        (right - left) / em,
        depth,
        3 * depth / rows,
        3 * depth / np.minimum(peaks[:-1], peaks[1:]).clip(1),
        3 * peaks[:-1] / rows,
        3 * peaks[1:] / rows,
        (peaks[:-1] - depth) / 2,
        (peaks[1:] - depth) / 2,
        depth_at(x0[top], x1[top], xs),
        depth_at(x0[body], x1[body], xs),
        held[:-1] / 2,
        held[1:] / 2,
        3 * held[:-1, :2] / rows,
        3 * held[1:, :2] / rows,
        needed,
        3 * needed / rows,
        spacing[:-1] / 2,
        spacing[1:] / 2,
        2 * length_between(sheet.rules.plumb, left - 0.2 * em, right + 0.2 * em) / height,
        length_between(sheet.shading.plumb, left, right) / height,
        2 * _walled_share(sheet),
        2 * walls[:-1] / height,
        2 * walls[1:] / height,
        _near(sheet.joints, xs, (right - left) / 2) > 0,
        np.arange(count) == 0,
        np.arange(count) == count - 1,
        rows / 10,
    ]
    return xs, items(features, np.zeros(count, int))


def _walled_share(sheet: Sheet) -> float:
    """How many of the gaps that are wider than a space have a rule in them."""
    wide = (np.diff(sheet.row) == 0) & (sheet.box[1:, 0] - sheet.box[:-1, 2] > 0.7 * sheet.em)
    return float((wide & sheet.walled).sum() / max(wide.sum(), 1))


def _near(values: Floats, at: Floats, reach: Floats | float) -> Ints:
    """How many of the values lie within reach of each position."""
    ranked = np.sort(values)
    return np.asarray(np.searchsorted(ranked, at + reach) - np.searchsorted(ranked, at - reach))
