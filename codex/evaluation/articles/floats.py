"""Scores for captions and for the cells of tables."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from rapidfuzz import fuzz

from codex.corpora.keys import text_key
from codex.document import Document, Table
from codex.evaluation.articles.matching import alike, bag_f1, paired_f1
from codex.evaluation.neighbours import neighbours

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
    """The values of filled cells that follow each other, however far apart."""
    pairs = (pair for table in tables for pair in neighbours(table.cells, _value))
    return Counter((pair.direction, pair.first, pair.second) for pair in pairs)
