"""A table as a pandas data frame."""

from typing import TYPE_CHECKING

from codex.document import Cell, Table
from codex.errors import UsageError
from codex.export.grid import header_height, shape

if TYPE_CHECKING:
    import pandas


def to_pandas(table: Table, *, numeric: bool = False) -> "pandas.DataFrame":
    """Several header rows make a MultiIndex. A cell that spans rows is repeated down them."""
    try:
        import pandas
    except ImportError as error:
        raise UsageError("pandas is not installed", "install codex-sci[pandas]") from error

    height, width = shape(table)
    depth = header_height(table)
    names = [[""] * width for _ in range(depth)]
    body: list[list[str | float | None]] = [[None] * width for _ in range(height - depth)]
    for cell in table.cells:
        if cell.row < depth:
            names[cell.row][cell.col : cell.col + cell.col_span] = [cell.text] * cell.col_span
        for row in range(max(cell.row, depth), cell.row + cell.row_span):
            body[row - depth][cell.col] = _content(cell, numeric)
    columns = pandas.MultiIndex.from_arrays(names) if depth > 1 else next(iter(names), None)
    return pandas.DataFrame(body, columns=columns)


def _content(cell: Cell, numeric: bool) -> str | float | None:
    """A bound such as <0.001 stays text: it is not the number 0.001."""
    quantity = cell.quantity
    if numeric and quantity and quantity.value is not None and not quantity.comparator:
        return quantity.value
    return cell.text or None
