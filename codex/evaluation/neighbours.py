"""Which filled cells of a table lie next to each other."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from codex.document import Cell


class Neighbours(NamedTuple):
    direction: str
    gap: int  # empty places between them
    first: str
    second: str


def neighbours(cells: list[Cell], key: Callable[[str], str]) -> list[Neighbours]:
    """Each cell with the nearest to its right and below, by their keys. An empty key is no cell."""
    keys = [key(cell.text) for cell in cells]
    lanes = defaultdict(list)
    for number, cell in enumerate(cells):
        if keys[number]:
            for row in range(cell.row, cell.row + cell.row_span):
                lanes["right", row].append((cell.col, cell.col + cell.col_span, number))
            for col in range(cell.col, cell.col + cell.col_span):
                lanes["below", col].append((cell.row, cell.row + cell.row_span, number))
    pairs = {
        (direction, after[0] - before[1], before[2], after[2])
        for (direction, _), lane in lanes.items()
        for before, after in pairwise(sorted(lane))
    }
    return [Neighbours(direction, gap, keys[a], keys[b]) for direction, gap, a, b in pairs]
