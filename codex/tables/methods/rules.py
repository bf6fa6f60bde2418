"""Cut at rules. Along an axis that has too few, cut at the projection's minima instead."""

import numpy as np

from codex.geometry import Floats
from codex.layout.neighbours import components
from codex.tables.grid import Grid, group_boxes, phrases, place, renumber
from codex.tables.projection import valleys
from codex.tables.rulings import between
from codex.tables.sheet import Sheet
from codex.tables.wrapping import unwrapped

DOUBLE_RULE = 3.0  # points
ENOUGH_RULES = 0.6  # of the separators that the text shows


def cut(sheet: Sheet) -> Grid:
    phrase = phrases(sheet)
    box = group_boxes(sheet.box, phrase)
    x0, top, x1, bottom = sheet.extent
    xs, ys = (
        _inner_positions(sheet.rules.plumb, x0, x1),
        _inner_positions(sheet.rules.level, top, bottom),
    )
    gutters = valleys(box[:, 0], box[:, 2])
    if len(xs) < ENOUGH_RULES * len(gutters):
        xs = gutters
    borders = unwrapped(sheet, phrase, xs, valleys(box[:, 1], box[:, 3]))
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


def _inner_positions(segments: Floats, low: float, high: float) -> Floats:
    """Where rules lie strictly inside a stretch; a double rule counts once."""
    positions = segments[(segments[:, 0] > low) & (segments[:, 0] < high), 0]
    return np.asarray(positions[np.diff(positions, prepend=-np.inf) > DOUBLE_RULE])
