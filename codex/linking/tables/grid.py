"""A table as the linker sees it: one record a row, and each name with its candidates."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from codex.document import Cell, Table
from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.linking.candidates import Candidate
from codex.linking.tables.values import is_value
from codex.linking.wording import MAX_NAME_LENGTH, unmarked

MISSING = re.compile(
    r"n/?a|n\.[ads]\.?|nd|ns|none|null|nan|unknown|yes|no|true|false|other|total|all|tb[ad]"
    r"|#n/a|#\S+[!?]",  # a spreadsheet's errors
    re.IGNORECASE,
)
NEGATED = re.compile(r"\W*[Nn]o [a-z]")  # `No aspirin` is not NO-aspirin
SAMPLE = 30  # rows and columns that decide which way a table runs
TURNING_MARGIN = 0.15


class Grid(NamedTuple):
    headers: list[str]
    rows: list[dict[int, Cell]]  # the filled cells, by column
    caption: str
    turned: bool  # the table's records are its columns, so these rows are those


class Match(NamedTuple):
    """A statement of the graph that joins a candidate to another cell of its row."""

    col: int
    predicate: int
    way: int  # 0 for an edge to the candidate, 1 from it; more for a number in another unit
    strength: float
    other: int | None = None  # for an edge, the position of the other cell's candidate


@dataclass(eq=False)
class Name:
    """A text of one column. Cells that repeat it share its candidates, and have one vote."""

    text: str
    candidates: list[Candidate]
    slots: "list[Slot]" = field(default_factory=list)


@dataclass(eq=False)
class Slot:
    """A cell that has candidates. The lists have one item for each."""

    cell: Cell
    row: int
    col: int
    name: Name
    matches: list[list[Match]] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)

    @property
    def best(self) -> int:
        return self.scores.index(max(self.scores))

    @property
    def entity(self) -> int:
        return self.name.candidates[self.best].entity

    def ranked(self) -> list[tuple[int, float]]:
        entities = (candidate.entity for candidate in self.name.candidates)
        return sorted(zip(entities, self.scores, strict=True), key=lambda pair: -pair[1])


def name_of(cell: Cell) -> str | None:
    """None for what is never linked: numbers, dates, prose and marks of a missing value."""
    return None if cell.quantity or len(cell.text) > MAX_NAME_LENGTH else _as_name(cell.text)


@lru_cache(2**12)
def _as_name(printed: str) -> str | None:
    text = unmarked(printed)
    return None if is_value(text) or MISSING.fullmatch(text) or NEGATED.match(text) else text


def grid_of(table: Table, graph: Graph) -> Grid:
    cells = [cell for cell in table.cells if cell.text]
    turned = _runs_along_rows(cells, graph)
    headers: dict[int, list[str]] = {}
    rows: dict[int, dict[int, Cell]] = {}
    for cell in cells:
        row, col, span = (
            (cell.col, cell.row, cell.row_span) if turned else (cell.row, cell.col, cell.col_span)
        )
        if row == 0 if turned else cell.header:
            for spanned in range(col, col + span):
                headers.setdefault(spanned, []).append(cell.text)
        elif span == 1:
            rows.setdefault(row, {})[col] = cell
    width = 1 + max((col for row in rows.values() for col in row), default=-1)
    named = [" ".join(headers.get(col, ())) for col in range(width)]
    return Grid(named, [rows[row] for row in sorted(rows)], table.caption or "", turned)


def _runs_along_rows(cells: Sequence[Cell], graph: Graph) -> bool:
    """Whether the cells of a row are more alike in kind than those of a column."""
    kinds = {
        (cell.row, cell.col): _kinds(cell, graph)
        for cell in cells
        if cell.row < SAMPLE and cell.col < SAMPLE
    }
    down = _agreement([(col, each) for (row, col), each in kinds.items() if row])
    across = _agreement([(row, each) for (row, col), each in kinds.items() if col])
    return across > down + TURNING_MARGIN


def _kinds(cell: Cell, graph: Graph) -> set[int | str]:
    if (name := name_of(cell)) is None:
        return {"value"}
    senses = graph.senses(name_key(name))
    return {"name", *(kind for entity, _ in senses for kind in graph.direct_types(entity))}


def _agreement(placed: Sequence[tuple[int, set[int | str]]]) -> float:
    """The share of cells of their line's usual sort, plus the share of its usual type."""
    lines: defaultdict[int, list[int | str]] = defaultdict(list)
    for line, kinds in placed:
        lines[line] += kinds
    alike = 0
    for counts in map(Counter, lines.values()):
        types = [number for kind, number in counts.items() if isinstance(kind, int)]
        alike += max(counts["value"], counts["name"]) - 1 + max(types, default=1) - 1
    return alike / max(1, len(placed) - len(lines))
