"""A table's cells as rows, in the shapes that formats need."""

from collections.abc import Iterator

from codex.document import Cell, Table, height_of


def shape(table: Table) -> tuple[int, int]:
    """How many rows and columns."""
    return (
        height_of(table.cells),
        max((cell.col + cell.col_span for cell in table.cells), default=0),
    )


def slots(table: Table) -> list[list[Cell | None]]:
    """The cell that covers each position."""
    height, width = shape(table)
    rows: list[list[Cell | None]] = [[None] * width for _ in range(height)]
    for cell in table.cells:
        for row in rows[cell.row : cell.row + cell.row_span]:
            row[cell.col : cell.col + cell.col_span] = [cell] * cell.col_span
    return rows


def header_height(table: Table) -> int:
    return max((cell.row + 1 for cell in table.cells if cell.header), default=0)


def flat(table: Table) -> tuple[list[str], list[list[Cell | None]]]:
    """A name for each column, and the body, for formats without merged cells.

    Stacked headings are joined. A cell is repeated down the rows that it spans, not across.
    """
    rows = slots(table)
    top = header_height(table)
    names = [
        " / ".join({c.id: c.text for c in column[:top] if c and c.text}.values())
        for column in zip(*rows, strict=True)
    ]
    body = [[c if c and c.col == col else None for col, c in enumerate(row)] for row in rows[top:]]
    return names, body


def starting_cells(rows: list[list[Cell | None]]) -> Iterator[list[Cell | None]]:
    """Each row as markup lists it: the cells that start there, and None for each gap."""
    for number, row in enumerate(rows):
        yield [c for col, c in enumerate(row) if c is None or (c.row, c.col) == (number, col)]


def spans(cell: Cell) -> tuple[int | None, int | None]:
    """Rows and columns, where more than one."""
    return (
        cell.row_span if cell.row_span > 1 else None,
        cell.col_span if cell.col_span > 1 else None,
    )
