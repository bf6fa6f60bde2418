"""The question of spans: how far a cell reaches into the empty places beside it."""

from typing import NamedTuple

import numpy as np

from codex.geometry import Floats, Ints, Mask
from codex.layout.neighbours import run_starts
from codex.tables.grid import Grid, X, Y, covered_slots, lane_edges
from codex.tables.learned.network import Items, items
from codex.tables.learned.wording import DASH, LENGTH, NUMBER, TURNED, UPPER_CASE, Phrases
from codex.tables.rulings import between
from codex.tables.sheet import Sheet

FARTHEST = 14  # empty places on one side
MOST_CHOICES = 4000  # beyond this the table is a sparse matrix, and its gaps are just gaps


class Reaches(NamedTuple):
    """Every stretch of columns or rows that a cell could cover, cell after cell."""

    cell: Ints
    start: Ints
    stop: Ints


def span_items(
    sheet: Sheet, phrases: Phrases, grid: Grid, axis: int
) -> tuple[Reaches, Items] | None:
    """None where no cell has a choice."""
    board = grid.occupants() if axis == X else grid.occupants().T
    first, side, last, other_side = grid.slots[:, [axis, 1 - axis, axis + 2, 3 - axis]].T
    before, after = _room(board >= 0, np.column_stack([first, side, last, other_side]))
    before, after = before.clip(max=FARTHEST), after.clip(max=2 * FARTHEST)
    free = np.flatnonzero(before + after)
    if not 0 < ((before + 1) * (after + 1))[free].sum() <= MOST_CHOICES:
        return None
    zero = np.zeros(len(free), int)
    choice, back, on = covered_slots(
        np.column_stack([zero, zero, after[free] + 1, before[free] + 1])
    )
    cell = free[choice]
    start, stop, lane, lane_end = first[cell] - back, last[cell] + on, side[cell], other_side[cell]

    em, (lanes, places) = sheet.em, board.shape
    low, high = lane_edges(grid, axis)
    near, far = grid.box[cell, axis], grid.box[cell, axis + 2]
    off_centre = (near + far - low[start] - high[stop - 1]) / 2 / em
    best = np.minimum.reduceat(abs(off_centre), run_starts(choice))[choice]
    offsets = np.array([off_centre, (near - low[start]) / em, (high[stop - 1] - far) / em]).T
    filled = np.pad(board >= 0, 1)
    word = np.unique(grid.owner, return_index=True)[1]
    phrase = phrases.of_word[word[cell]]
    numeric = np.bincount(side, phrases.summary[phrases.of_word[word], 1], lanes)
    cells_in_lane = np.bincount(side, minlength=lanes)
    features = [
        back,
        on,
        back + on == 0,
        last[cell] - first[cell] - 1,
        lane_end - lane - 1,
        back == before[cell],
        on == after[cell],
        before[cell],
        after[cell],
        start == 0,
        stop == places,
        first[cell].clip(max=6),
        lane.clip(max=6),
        lane_end == lanes,
        (stop - start) / places,
        places / 5,
        lanes / 5,
        2 * offsets,
        abs(offsets) < 0.2,
        3 * abs(off_centre),
        3 * (abs(off_centre) - best),
        (far - near) / em / 3,
        (far - near) / (high[stop - 1] - low[start] + 1),
        2 * cells_in_lane[lane] / places,
        cells_in_lane[lane] == 1,
        numeric[lane] / cells_in_lane[lane],
        *(_share(filled[:, 1:-1], beside, start, stop) for beside in (lane, lane_end + 1)),
        *(filled[beside, first[cell] + 1] for beside in (lane, lane_end + 1)),
        *_walls(sheet, grid, axis, Reaches(cell, start, stop)),
        *_flanks(sheet, grid, axis, Reaches(cell, start, stop)),
        first[cell] < grid.header if axis == Y else lane < grid.header,
        stop <= grid.header if axis == Y else lane_end == grid.header,
        start < grid.header if axis == Y else grid.header,
        len(sheet.rules.plumb) / (grid.width + 1),
        len(sheet.rules.level) / (grid.height + 1),
        phrases.summary[phrase],
        phrases.opening[phrase][:, [NUMBER, DASH, UPPER_CASE, LENGTH, TURNED]],
    ]
    return Reaches(cell, start, stop), items(features, choice, lane, np.zeros(len(cell), int))


def stretch(grid: Grid, axis: int, reaches: Reaches, chance: Floats) -> Ints:
    """The slots with each cell at its likeliest reach. The surest cells choose first."""
    slots, board = grid.slots.copy(), grid.occupants()
    board = board if axis == X else board.T
    settled = set()
    order = np.argsort(-chance, kind="stable")
    for cell, start, stop in np.column_stack(reaches)[order].tolist():
        if cell not in settled:
            area = board[slots[cell, 1 - axis] : slots[cell, 3 - axis], start:stop]
            if ((area < 0) | (area == cell)).all():
                area[:], slots[cell, axis], slots[cell, axis + 2] = cell, start, stop
                settled.add(cell)
    return slots


def _room(filled: Mask, slots: Ints) -> tuple[Ints, Ints]:
    """How many empty places lie left of each cell, and right of it, in all of its lanes."""
    places = np.arange(filled.shape[1])
    previous = np.maximum.accumulate(np.where(filled, places, -1), axis=1)
    following = np.minimum.accumulate(np.where(filled, places, len(places))[:, ::-1], axis=1)
    previous = np.column_stack([np.full(len(filled), -1), previous])
    following = np.column_stack([following[:, ::-1], np.full(len(filled), len(places))])
    edge = slots.copy()
    edge[:, 2] = edge[:, 0] + 1
    cell, lane, first = covered_slots(edge)
    starts, last = run_starts(cell), slots[cell, 2]
    return (
        np.minimum.reduceat(first - previous[lane, first] - 1, starts),
        np.minimum.reduceat(following[lane, last] - last, starts),
    )


def _share(filled: Mask, lane: Ints, start: Ints, stop: Ints) -> Floats:
    sums = np.column_stack([np.zeros(len(filled)), filled.cumsum(axis=1)])
    return np.asarray((sums[lane, stop] - sums[lane, start]) / (stop - start))


def _walls(sheet: Sheet, grid: Grid, axis: int, reaches: Reaches) -> list[Mask]:
    """Rules that cut across a reach: inside it or at either end, at the cell or anywhere."""
    cell, start, stop = reaches
    low, high = lane_edges(grid, axis)
    middles = np.concatenate([[low[0] - 3 * sheet.em], (low + high) / 2, [high[-1] + 3 * sheet.em]])
    at = (grid.box[cell, 1 - axis] + grid.box[cell, 3 - axis]) / 2
    found = []
    for ruling in (sheet.rules, sheet.shading):
        segments = ruling.plumb if axis == X else ruling.level
        for a, b in ((start + 1, stop), (start, start + 1), (stop, stop + 1)):
            found.append(between(segments, middles[a], middles[b], at))
            found.append(np.diff(np.searchsorted(segments[:, 0], middles[[a, b]]), axis=0)[0] > 0)
    return found


def _flanks(sheet: Sheet, grid: Grid, axis: int, reaches: Reaches) -> list[Mask]:
    """Whether a rule runs along each side of the cell, and starts and stops with the reach."""
    cell, start, stop = reaches
    position, begin, end = (sheet.rules.level if axis == X else sheet.rules.plumb).T
    low, high = lane_edges(grid, axis)
    middles = (low + high) / 2
    near, side, far, other_side = grid.box[cell][:, [axis, 1 - axis, axis + 2, 3 - axis]].T[
        ..., None
    ]
    along = (begin < (near + far) / 2) & (end > (near + far) / 2)
    starts = np.searchsorted(middles, begin) == start[:, None]
    stops = np.searchsorted(middles, end) == stop[:, None]
    short = end - begin < 0.9 * (high[-1] - low[0])
    found = []
    for distance in (side - position, position - other_side):
        flank = along & (distance > -0.2 * sheet.em) & (distance < 1.3 * sheet.em)
        found += [
            (flank & fits).any(axis=1) for fits in (True, short, starts, stops, starts & stops)
        ]
    return found
