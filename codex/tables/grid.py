"""Words into the slots between separators. Every method of finding cells ends here."""

from dataclasses import dataclass

import numpy as np

from codex.geometry import Boxes, Floats, Ints, Mask, enclose_runs
from codex.layout.neighbours import components, run_starts
from codex.tables.sheet import OVERHANG, Sheet

X, Y = 0, 1  # an axis is also the position of its start in a box; its end is two on
WIDEST_SPACE = 0.65  # ems; a wider gap parts two phrases


@dataclass(frozen=True, slots=True)
class Grid:
    """The filled cells of a table."""

    owner: Ints  # the cell of each word
    box: Boxes  # around each cell's words
    slots: Ints  # for each cell: first column, first row, and one past the last of each
    header: int = 0  # rows
    doubt: float | None = None  # the share of its cells that close decisions put at risk

    @property
    def width(self) -> int:
        return int(self.slots[:, 2].max())

    @property
    def height(self) -> int:
        return int(self.slots[:, 3].max())

    def occupants(self) -> Ints:
        """The cell in each row and column, or -1."""
        return paint(self.slots)


def paint(slots: Ints) -> Ints:
    board = np.full((slots[:, 3].max(), slots[:, 2].max()), -1)
    for cell in np.flatnonzero((slots[:, 2:] - slots[:, :2] > 1).any(axis=1)).tolist():
        left, top, right, bottom = slots[cell].tolist()
        board[top:bottom, left:right] = cell
    board[slots[:, 1], slots[:, 0]] = np.arange(len(slots))
    return board


def group_boxes(boxes: Boxes | Ints, group: Ints) -> Boxes:
    """The box around each group; groups are numbered from 0 with none left out."""
    order = np.argsort(group, kind="stable")
    return enclose_runs(boxes[order].astype(float), run_starts(group[order]))


def renumber(group: Ints) -> Ints:
    return np.unique(group, return_inverse=True)[1]


def phrases(sheet: Sheet) -> Ints:
    """The phrase of each word: its text row, cut at plumb rules and at wide gaps."""
    left, right = sheet.box[:-1], sheet.box[1:]
    wide = right[:, 0] - left[:, 2] > WIDEST_SPACE * sheet.em
    return phrases_at(sheet, wide | sheet.walled)


def phrases_at(sheet: Sheet, breaks: Mask) -> Ints:
    """`breaks` tells of each word but the last whether the next one starts a phrase."""
    return np.cumsum(np.append(False, breaks | (np.diff(sheet.row) > 0)))


def lanes_of(boxes: Boxes, separators: Floats, axis: int, em: float) -> tuple[Ints, Ints]:
    """The first column or row of each box, and one past its last."""
    start, end = boxes[:, axis], boxes[:, axis + 2]
    slack = np.minimum(OVERHANG * em, (end - start) / 2)
    first = np.searchsorted(separators, start + slack)
    return first, np.maximum(np.searchsorted(separators, end - slack), first) + 1


def place(sheet: Sheet, group: Ints, xs: Floats, ys: Floats) -> Grid:
    """Groups of words span the separators that they cross."""
    box = group_boxes(sheet.box, group)
    (left, right), (top, bottom) = lanes_of(box, xs, X, sheet.em), lanes_of(box, ys, Y, sheet.em)
    return settle(sheet, group, np.column_stack([left, top, right, bottom]), np.arange(len(box)))


def settle(sheet: Sheet, group: Ints, slots: Ints, cell: Ints) -> Grid:
    """Each group of words has its slots and its cell. Cells that meet in a slot become one."""
    while True:
        group, slots = cell[group], group_boxes(slots, cell).astype(int)
        claimant, row, col = covered_slots(slots)
        holder = paint(slots)[row, col]
        if (holder == claimant).all():
            return Grid(group, group_boxes(sheet.box, group), close_up(slots))
        cell = renumber(components(len(slots), claimant, holder))


def covered_slots(slots: Ints) -> tuple[Ints, Ints, Ints]:
    """Cell, row and column of every slot that a cell covers."""
    across, down = (slots[:, 2:] - slots[:, :2]).T
    areas = across * down
    cell = np.repeat(np.arange(len(slots)), areas)
    rows, cols = np.divmod(np.arange(len(cell)) - (np.cumsum(areas) - areas)[cell], across[cell])
    return cell, slots[cell, 1] + rows, slots[cell, 0] + cols


def close_up(slots: Ints) -> Ints:
    """Drop the columns and rows in which no cell starts."""
    closed = slots.copy()
    for axis in (X, Y):
        closed[:, axis::2] = np.searchsorted(np.unique(slots[:, axis]), slots[:, axis::2])
    return closed


def lane_edges(grid: Grid, axis: int) -> tuple[Floats, Floats]:
    """Where the text of each column or row starts and ends. Spanning cells count last."""
    first, last = grid.slots[:, axis], grid.slots[:, axis + 2] - 1
    count = int(last.max()) + 1
    start, end = np.full(count, np.inf), np.full(count, -np.inf)
    single = first == last
    np.minimum.at(start, first[single], grid.box[single, axis])
    np.maximum.at(end, first[single], grid.box[single, axis + 2])
    bare = np.isinf(start)
    np.minimum.at(start, first[bare[first]], grid.box[bare[first], axis])
    start = np.where(np.isinf(start), np.maximum.accumulate(end), start)
    return start, np.maximum(start, end)
