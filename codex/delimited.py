"""CSV and TSV as people and spreadsheets save them."""

import csv
import json
import re
from collections import Counter
from contextlib import suppress
from io import StringIO
from itertools import islice

from codex.errors import InputError

DELIMITERS = "\t;,|"
DECLARED = re.compile(r'"?sep=(.)"?\r?\n')  # Excel's hint
SAMPLE_ROWS = 200


def read_rows(data: bytes) -> list[list[str]]:
    """Every row, the empty ones too, with the space around each value removed."""
    try:
        text = data.decode(json.detect_encoding(data))  # UTF-8, or the UTF-16 of Windows
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8", 'save it as "CSV UTF-8"') from error
    if declared := DECLARED.match(text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = max(DELIMITERS, key=lambda mark: _regularity(text, mark))
        if not _regularity(text, delimiter):
            delimiter = "\t"  # one column, whose commas belong to its names
    quoting = csv.QUOTE_NONE if _has_loose_quotes(text, delimiter) else csv.QUOTE_MINIMAL
    reader = csv.reader(
        StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=quoting,  # type: ignore[arg-type]
        skipinitialspace=True,
    )
    try:
        return [[value.strip() for value in row] for row in reader]
    except csv.Error as error:
        raise InputError(f"line {reader.line_num} is not CSV ({error})", "correct it") from error


def _regularity(text: str, delimiter: str) -> float:
    """The share of rows that a delimiter cuts into the usual number of fields, if most are cut."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        rows = csv.reader(StringIO(text[: 2**17], newline=""), delimiter=delimiter)
        widths.update(len(row) for row in islice(rows, SAMPLE_ROWS) if row)
    cut = [number for width, number in widths.items() if width > 1]
    return max(cut) / widths.total() if sum(cut) > widths.total() / 2 else 0


def _has_loose_quotes(text: str, delimiter: str) -> bool:
    """Many programs write TSV with no quoting, and an open quote there would swallow rows."""
    opened = re.compile(r'(?:^|\t)"(?![^"]*(?:""[^"]*)*"(?:\t|\r|$))', re.MULTILINE)
    return delimiter == "\t" and bool(opened.search(text))
