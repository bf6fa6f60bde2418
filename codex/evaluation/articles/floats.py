"""Scores for captions and for the cells of tables."""

import itertools
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator

from rapidfuzz import fuzz

from codex.corpora.keys import text_key
from codex.document import Document, Table
from codex.evaluation.articles.matching import alike, bag_f1, paired_f1

LABEL = re.compile(r"(?i)^\s*(?:fig|figure|tab|table|scheme)\.?\s*[\dIVX]+\b")
SIGNS = str.maketrans("‐‑‒–—―−·", "-------.")
NO_PART_OF_VALUE = re.compile(r"-(?!\s*[\d.])|[.,](?!\d)|[^\w.,<>±%-]|_")


def score_floats(found: Document, true: Document) -> Iterator[tuple[str, float]]:
    if captions := _captions(true):
        yield "captions", paired_f1(_captions(found), captions, _same_caption)
    if true.tables and all(table.cells for table in true.tables):
        yield "tables", bag_f1(_neighbours(found.tables), _neighbours(true.tables))


def _captions(document: Document) -> list[str]:
    keys = (text_key(LABEL.sub("", item.caption or "")) for item in document.floats())
    return [key for key in keys if key]


def _same_caption(found: str, true: str) -> bool:
    """Alike as a whole, and in their openings."""
    return alike(found, true, 0.8) and fuzz.partial_ratio(true[:40], found[:60]) >= 80


def _value(text: str) -> str:
    """Letters and digits, and the signs and decimal marks that change a number."""
    return NO_PART_OF_VALUE.sub("", unicodedata.normalize("NFKD", text).translate(SIGNS).casefold())


def _neighbours(tables: list[Table]) -> Counter[tuple[str, str, str]]:
    """The values of filled cells that follow each other along a row or a column."""
    pairs: Counter[tuple[str, str, str]] = Counter()
    for table in tables:
        values = [_value(cell.text) for cell in table.cells]
        tracks: defaultdict[tuple[str, int], dict[int, int]] = defaultdict(dict)
        for position, cell in enumerate(table.cells):
            rows = range(cell.row, cell.row + cell.row_span) if values[position] else ()
            for row, col in itertools.product(rows, range(cell.col, cell.col + cell.col_span)):
                tracks["row", row][col] = tracks["column", col][row] = position
        touching = {
            (direction, track[a], track[b])
            for (direction, _), track in tracks.items()
            for a, b in itertools.pairwise(sorted(track))
        }
        pairs.update((direction, values[a], values[b]) for direction, a, b in touching if a != b)
    return pairs
