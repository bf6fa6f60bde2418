"""CSV: a file for each table, with one header line where the table has headings."""

import csv
import io
from decimal import Decimal

from codex.document import Cell, Document, Table
from codex.export.grid import flat
from codex.export.numbers import number
from codex.export.wording import one_line

_FORMULA_OPENERS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def to_csv(document: Document) -> dict[str, str]:
    """A table that is printed as a picture has no cells, and readers reject an empty file."""
    return {f".t{n}": _table(table) for n, table in enumerate(document.tables) if table.cells}


def _table(table: Table) -> str:
    names, body = flat(table)
    output = io.StringIO()
    # Quotes mark what is text, for the readers that heed them.
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    if any(names):
        writer.writerow(map(inert, names))
    writer.writerows(map(_field, row) for row in body)
    return output.getvalue()


def _field(cell: Cell | None) -> str | Decimal:
    if cell is None:
        return ""
    value = number(cell)
    return inert(cell.text) if value is None else value


def inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula. Bare signs need none."""
    text = one_line(text)
    return f"'{text}" if text.startswith(_FORMULA_OPENERS) and text.strip("+-") else text
