"""CSV, TSV and XLSX files as documents that hold only tables."""

import datetime
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from io import BytesIO

from codex.delimited import read_rows
from codex.document import Cell, Document, Source, Table
from codex.errors import InputError, LimitError
from codex.linking.tables.values import is_value
from codex.tables.quantities import add_quantities

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
ENDINGS = (".csv", ".tsv", *WORKBOOKS)
MAX_CELLS = 1_000_000

Rows = Sequence[Sequence[str]]


def read_sheets(data: bytes, name: str, header: bool | None = None) -> Document:
    """One table for each sheet that holds anything. `header` None lets the first row tell."""
    if data.startswith(b"%PDF"):
        raise InputError("it is a PDF", "link its tables with `codex extract`")
    sheets = _workbook(data) if name.lower().endswith(WORKBOOKS) else [(None, read_rows(data))]
    tables: list[Table] = []
    for label, rows in sheets:
        if sum(map(len, rows)) > MAX_CELLS:
            raise LimitError(f"it has over {MAX_CELLS:,} cells", "split it into parts")
        titles, body = _trimmed(rows)
        if body:
            headed = _has_header(body) if header is None else header
            tables.append(table_of(body, f"t{len(tables)}", int(headed), " ".join(titles) or None))
            tables[-1].label = label
    if not tables:
        raise InputError("the file holds no table", "check that it was saved")
    return Document(source=Source(name=name, sha256=sha256(data).hexdigest()), tables=tables)


def table_of(rows: Rows, id: str, header_rows: int, caption: str | None = None) -> Table:
    cells = [
        Cell(
            id=f"{id}.r{row}.c{col}",
            row=row,
            col=col,
            header=row < header_rows,
            text=unicodedata.normalize("NFC", text.strip()),
        )
        for row, texts in enumerate(rows)
        for col, text in enumerate(texts)
    ]
    add_quantities(cells)
    return Table(id=id, caption=caption, cells=cells)


def _workbook(data: bytes) -> Iterator[tuple[str | None, Rows]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                values = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python()
                yield sheet.name, [[_shown(value) for value in row] for row in values]
    except CalamineError as error:
        raise InputError(
            "it cannot be read as a workbook", "save it again as XLSX, with no password"
        ) from error


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return value.isoformat() if isinstance(value, datetime.date) else str(value).strip()


def _trimmed(rows: Rows) -> tuple[list[str], Rows]:
    """The title lines above a table, and the table without its empty rows and outer columns."""
    filled = [row for row in rows if any(row)]
    used = [col for row in filled for col, text in enumerate(row) if text]
    if not used:
        return [], []
    first, stop = min(used), max(used) + 1
    body = [[*row[first:stop], *[""] * (stop - max(first, len(row)))] for row in filled]
    widths = [sum(map(bool, row)) for row in body]
    [(usual, _)] = Counter(reversed(widths)).most_common(1)
    titles = 0
    while usual > 1 and widths[titles] == 1 and body[titles][0]:
        titles += 1
    return [row[0] for row in body[:titles]], body[titles:]


def _has_header(rows: Rows) -> bool:
    """Yes, unless the first row has numbers, which are not years, and no word stands over one."""
    numbers = [(col, text) for col, text in enumerate(rows[0]) if text and is_value(text)]
    words_over_numbers = any(
        text and not is_value(text) and all(row[col] and is_value(row[col]) for row in rows[1:4])
        for col, text in enumerate(rows[0])
    )
    years = len(numbers) > 1 and all(text.isdigit() and len(text) == 4 for _, text in numbers)
    return len(rows) > 1 and (words_over_numbers or years or not numbers)
