"""A grid as the cells of a result: their text, the header, and the empty places."""

import re
from itertools import groupby

import numpy as np

from codex.document import Cell
from codex.geometry import Box, Ints, Mask
from codex.layout.joining import Joiner
from codex.layout.types import Frame
from codex.tables.grid import Grid, X, Y, lane_edges
from codex.tables.sheet import Sheet

DEEPEST_HEADER = 5  # rows
INDENT = 0.4  # ems
ACROSS = 0.8  # of the table's width
NUMBER = re.compile(r"[-–−+<>≤≥~$(]?\s?[\d.,]*\d[^A-Za-z]*")
YEARS = re.compile(r"(?:19|20)\d\d(?:[-–/]\d+)?")


def cell_texts(sheet: Sheet, grid: Grid, joiner: Joiner) -> list[str]:
    lines: list[list[str]] = [[] for _ in grid.box]
    keys = list(zip(grid.owner.tolist(), sheet.row.tolist(), strict=True))
    for (cell, _), words in groupby(range(len(keys)), keys.__getitem__):
        lines[cell].append(" ".join(sheet.text[word] for word in words))
    return [text[0] if len(text) == 1 else joiner.join(text) for text in lines]


def build_cells(sheet: Sheet, grid: Grid, texts: list[str], frame: Frame) -> list[Cell]:
    """Row by row, with an empty cell in each place that nothing covers. Ids come later."""
    depth = header_depth(sheet, grid, texts) if grid.doubt is None else grid.header
    (left, right), (top, bottom) = lane_edges(grid, X), lane_edges(grid, Y)
    rows, cols = np.nonzero(grid.occupants() < 0)
    slots = np.vstack([grid.slots, np.column_stack([cols, rows, cols + 1, rows + 1])])
    boxes = np.vstack(
        [grid.box, np.column_stack([left[cols], top[rows], right[cols], bottom[rows]])]
    )
    indents = _indents(grid, depth, sheet.em).tolist() + [0] * len(rows)
    cells = [
        Cell(
            id="",
            row=row,
            col=col,
            row_span=end_row - row,
            col_span=end_col - col,
            header=row < depth,
            page=frame.page,
            bbox=frame.on_page(Box(*box)),
            text=text,
            indent=indent,
        )
        for (col, row, end_col, end_row), box, text, indent in zip(
            slots.tolist(), boxes.tolist(), texts + [""] * len(rows), indents, strict=True
        )
    ]
    return sorted(cells, key=lambda cell: (cell.row, cell.col))


def header_depth(sheet: Sheet, grid: Grid, texts: list[str]) -> int:
    """The header ends at the first rule across the table that no spanning header stands over."""
    left, first, right, last = grid.slots.T
    numeric = np.array([bool(NUMBER.fullmatch(t)) and not YEARS.fullmatch(t) for t in texts])
    figures = (
        np.bincount(first, numeric, grid.height) > np.bincount(first, minlength=grid.height) / 2
    )
    ruled = _ruled_across(sheet, grid)
    if figures[0] and not ruled[0] and not sheet.bold[sheet.row == 0].all():
        return 0
    depth = 1
    while depth < min(DEEPEST_HEADER, grid.height - 1):
        on_last = last == depth
        spanned = (on_last & (right - left > 1)).any() and (
            first == depth
        ).sum() > on_last.sum() / 2
        cut = ((first < depth) & (last > depth)).any()
        ruled_later = (
            not ruled[depth - 1] and ruled[depth : DEEPEST_HEADER - 2].any() and not figures[depth]
        )
        has_stub = ((first == depth) & (left == 0)).any()
        if not (cut or ruled_later or (spanned and not (has_stub and figures[depth]))):
            break
        depth += 1
    return depth


def _ruled_across(sheet: Sheet, grid: Grid) -> Mask:
    """For each row, whether a rule or the edge of a shade runs under all of it."""
    level = np.vstack([sheet.rules.level, sheet.shading.level])
    level = level[level[:, 2] - level[:, 1] > ACROSS * sheet.extent.width]
    top, bottom = lane_edges(grid, Y)
    ruled = np.zeros(grid.height + 1, bool)
    ruled[np.searchsorted(np.maximum.accumulate((top + bottom) / 2), level[:, 0])] = True
    ruled[-1] = False
    return ruled[1:]


def _indents(grid: Grid, depth: int, em: float) -> Ints:
    """Levels of indentation in the first column, when it is set flush left."""
    indents = np.zeros(len(grid.box), int)
    stub = np.flatnonzero((grid.slots[:, 0] == 0) & (grid.slots[:, 1] >= depth))
    if len(stub) < 3:
        return indents
    x0, x1 = grid.box[stub, 0], grid.box[stub, 2]
    margins = np.unique(x0)
    margins = margins[np.diff(margins, prepend=-np.inf) > INDENT * em]
    level = np.searchsorted(margins, x0, "right") - 1
    flush = (x0 - margins[level]).max() < INDENT * em and len(margins) <= len(stub) / 2 + 1
    if flush and min(np.ptp(x0 + x1) / 2, np.ptp(x1)) > INDENT * em:
        indents[stub] = level
    return indents
