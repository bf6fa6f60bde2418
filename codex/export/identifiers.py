"""Links as further columns of a table, for the formats that hold nothing but cells."""

from codex.document import Cell, Document, Table
from codex.export.grid import shape

CELLS_ONLY = frozenset(["csv", "xlsx"])
FIELDS = ("id", "label", "score")


def with_identifiers(document: Document) -> Document:
    """A copy in which each column with links adds three: `Town id`, `Town label`, `Town score`."""
    tables = [
        table.model_copy(update={"cells": [*table.cells, *_added(table)]})
        for table in document.tables
    ]
    return document.model_copy(update={"tables": tables})


def _added(table: Table) -> list[Cell]:
    """After the last column, or below the last row where the entities run along rows."""
    turned = any(cell.header and cell.link for cell in table.cells) or bool(table.rows)

    def place(cell: Cell) -> tuple[int, int]:
        """The line that the cell's kind of thing is in, and its position there."""
        return (cell.row, cell.col) if turned else (cell.col, cell.row)

    lines = sorted({place(cell)[0] for cell in table.cells if cell.link})
    end = shape(table)[0 if turned else 1]
    starts = {line: end + len(FIELDS) * number for number, line in enumerate(lines)}
    added = []
    for cell in table.cells:
        line, position = place(cell)
        if line not in starts:
            continue
        if cell.link:
            texts = [cell.link.id, cell.link.label, f"{cell.link.score:.2f}"]
        elif position == 0 and (turned or cell.header):
            texts = [f"{cell.text} {field}".strip() for field in FIELDS]
        else:
            continue
        for new, text in enumerate(texts, starts[line]):
            row, col = (new, position) if turned else (position, new)
            header = cell.header and not turned
            added.append(
                Cell(id=f"{table.id}.r{row}.c{col}", row=row, col=col, text=text, header=header)
            )
    return added
