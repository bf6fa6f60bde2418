"""XLSX: a sheet for each table, with the caption in row 1 and the table from row 2."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from decimal import Decimal
from functools import cache
from typing import Any

from xlsxwriter import Workbook

from codex.document import Document, Table
from codex.errors import LimitError
from codex.export.grid import shape, slots
from codex.export.numbers import number
from codex.export.wording import full_caption, legible, one_line

_NO_DATE = datetime(1980, 1, 1, tzinfo=UTC)  # the time of writing would change the bytes
_NOT_IN_SHEET_NAME = re.compile(r"[][():*?/\\'\"<>&]")
_LONGEST_SHEET_NAME = 24  # of Excel's 31, leaving room for a number
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 1_048_576, 16_384, 32_767
_NARROWEST, _WIDEST = 8, 50  # characters
_TEXT = "@"  # the format that keeps SEPT2 from turning into a date when the cell is edited


def to_xlsx(document: Document) -> bytes:
    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"created": _NO_DATE})
        style = cache(lambda **properties: book.add_format(properties))
        for name, table in zip(_sheet_names(document.tables), document.tables, strict=True):
            _fill(book.add_worksheet(name), table, style)
        if not document.tables:
            book.add_worksheet("No tables")
    return output.getvalue()


def _sheet_names(tables: list[Table]) -> Iterator[str]:
    seen = Counter(["history"])  # Excel's own
    for position, table in enumerate(tables):
        label = _NOT_IN_SHEET_NAME.sub(" ", table.label or "")
        name = one_line(label[:_LONGEST_SHEET_NAME]) or f"t{position}"
        seen[name.lower()] += 1
        yield name if seen[name.lower()] == 1 else f"{name} ({seen[name.lower()]})"


def _check_size(table: Table) -> None:
    """XlsxWriter would leave out what Excel has no room for, and say nothing."""
    height, width = shape(table)
    texts = [full_caption(table), *table.notes, *(cell.text for cell in table.cells)]
    if (
        height + len(table.notes) + 2 > _MOST_ROWS
        or width > _MOST_COLUMNS
        or max(map(len, texts)) > _LONGEST_TEXT
    ):
        raise LimitError(f"table {table.id} or one of its cells is too large for Excel", "use csv")


def _fill(sheet: Any, table: Table, style: Callable[..., Any]) -> None:
    _check_size(table)
    rows = slots(table)
    sheet.write_string(0, 0, legible(full_caption(table)), style(bold=True))
    for cell in table.cells:
        value = number(cell)
        look = style(
            bold=cell.header,
            bottom=int(cell.header),
            indent=cell.indent,
            num_format=_TEXT if value is None else _number_format(value),
            text_wrap=True,
            valign="top",
        )
        row, col = cell.row + 1, cell.col
        if cell.row_span > 1 or cell.col_span > 1:
            sheet.merge_range(row, col, row + cell.row_span - 1, col + cell.col_span - 1, "", look)
        if value is not None:
            sheet.write_number(row, col, value, look)
        elif cell.text:
            sheet.write_string(row, col, legible(cell.text), look)
    for row, note in enumerate(table.notes, start=len(rows) + 2):
        sheet.write_string(row, 0, legible(note))
    for col, column in enumerate(zip(*rows, strict=True)):
        longest = max((len(c.text) for c in column if c and c.col_span == 1), default=0)
        sheet.set_column(col, col, min(max(longest + 2, _NARROWEST), _WIDEST))


def _number_format(value: Decimal) -> str:
    """As many decimals as were printed: 0.50 is not shown as 0.5."""
    digits = str(value)
    if "E" in digits:
        return "General"
    decimals = len(digits.partition(".")[2])
    return f"0.{'0' * decimals}" if decimals else "0"
