"""The columns of a table's parts, when one page leaves some of them empty."""

from typing import NamedTuple

import numpy as np

from codex.document import Cell
from codex.geometry import Box, Ints
from codex.tables.grid import X, Y, lane_edges, paint
from codex.tables.parts import Part

SHARED = 0.5  # of the narrower of two columns that are one


class Fit(NamedTuple):
    """Where a part's columns stand among those of a part that has more."""

    columns: Ints
    shift: float  # from the fuller part to this one: facing pages have other margins
    overlap: float


def fit_columns(part: Part, fuller: Part) -> Fit | None:
    """None unless each column stands under a column of its own."""
    own, other = part.region.box, fuller.region.box
    start, end = (edge[:, None] for edge in lane_edges(part.grid, X))
    left, right = lane_edges(fuller.grid, X)
    fits = []
    for shift in (0.0, own.x0 - other.x0, own.x1 - other.x1):
        shared = np.minimum(end, right + shift) - np.maximum(start, left + shift)
        under = shared >= SHARED * np.minimum(end - start, right - left)
        columns = under.argmax(axis=1)
        if under.any(axis=1).all() and (np.diff(columns) > 0).all():
            fits.append(Fit(columns, shift, float(shared.max(axis=1).sum())))
    return max(fits, key=lambda fit: fit.overlap, default=None)


def spread(cells: list[Cell], part: Part, fuller: Part, fit: Fit) -> list[Cell]:
    """The part's cells moved to the fuller part's columns, with empty cells in the others."""
    columns: list[int] = fit.columns.tolist()
    for cell in cells:
        first, last = columns[cell.col], columns[cell.col + cell.col_span - 1]
        cell.col, cell.col_span = first, last + 1 - first
    slots = [(c.col, c.row, c.col + c.col_span, c.row + c.row_span) for c in cells]
    free = np.ones((part.grid.height, fuller.grid.width), bool)
    free[:, : columns[-1] + 1] = paint(np.array(slots)) < 0
    left, right = ((edge + fit.shift).tolist() for edge in lane_edges(fuller.grid, X))
    top, bottom = (edge.tolist() for edge in lane_edges(part.grid, Y))
    frame, headers = part.region.frame, {cell.row for cell in cells if cell.header}
    empty = [
        Cell(
            id="",
            row=row,
            col=col,
            header=row in headers,
            page=frame.page,
            bbox=frame.on_page(Box(left[col], top[row], right[col], bottom[row])),
            text="",
        )
        for row, col in np.argwhere(free).tolist()
    ]
    return sorted(cells + empty, key=lambda cell: (cell.row, cell.col))
