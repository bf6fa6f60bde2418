"""Passages with all that is annotated and suggested in them, as a page shows them."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from codex.annotation.anchoring import Place
from codex.annotation.store import Project, row_of
from codex.entities.tokens import sentence_bounds

SPAN = "id, start, end, concept, rejected, text"
CHOSEN = "(SELECT value FROM json_each(?))"


@dataclass
class Span:
    id: int
    start: int
    end: int
    concept: int
    rejected: bool
    text: str


@dataclass
class Unplaced:
    id: int
    concept: int
    before: str
    text: str
    after: str


@dataclass
class Statement:
    """It is listed with its head. A new reading may have put its tail in another passage."""

    id: int
    relation: int
    head: int
    tail: int
    rejected: bool
    tail_text: str


@dataclass
class Suggestion:
    """Of a span as a concept, or else of a relation between two marks."""

    id: int
    passage: int
    start: int
    end: int
    score: float
    concept: int | None
    relation: int | None
    head: int | None
    tail: int | None


@dataclass
class Passage:
    id: int
    paper: int
    position: int
    done: bool
    section: str
    page: int | None
    text: str
    spans: list[Span] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)


@dataclass
class Excerpt:
    """A place, and the offsets of the sentences that hold it."""

    passage: int
    start: int
    end: int
    opening: int
    closing: int


@dataclass
class PaperText:
    passages: list[Passage]
    unplaced: list[Unplaced]


def passages_of(project: Project, numbers: Iterable[int]) -> list[Passage]:
    """Those that still exist, in the order of their papers."""
    chosen = (json.dumps(list(numbers)),)
    query = f"SELECT * FROM passages WHERE id IN {CHOSEN} ORDER BY paper, position"
    passages = {row["id"]: Passage(**_fields(row)) for row in project.execute(query, chosen)}
    query = f"SELECT passage, {SPAN} FROM spans WHERE passage IN {CHOSEN} ORDER BY start, end"
    for fields in map(_fields, project.execute(query, chosen)):
        passages[fields.pop("passage")].spans.append(Span(**fields))
    query = f"""SELECT h.passage, s.*, t.text AS tail_text FROM spans AS h
        JOIN statements AS s ON s.head = h.id JOIN spans AS t ON s.tail = t.id
        WHERE h.passage IN {CHOSEN} ORDER BY h.start, t.start"""
    for fields in map(_fields, project.execute(query, chosen)):
        passages[fields.pop("passage")].statements.append(Statement(**fields))
    for row in project.execute(f"SELECT * FROM undecided WHERE passage IN {CHOSEN}", chosen):
        passages[row["passage"]].suggestions.append(Suggestion(**row))
    return list(passages.values())


def passages_in(project: Project, paper: int) -> list[Passage]:
    rows = project.execute("SELECT id FROM passages WHERE paper = ?", (paper,))
    return passages_of(project, (row[0] for row in rows))


def text_of(project: Project, paper: int) -> PaperText:
    row_of(project, "papers", paper)
    unplaced = project.execute(
        "SELECT id, concept, before, text, after FROM marks WHERE paper = ? AND passage ISNULL",
        (paper,),
    )
    return PaperText(passages_in(project, paper), [Unplaced(*row) for row in unplaced])


def excerpt(text: str, place: Place) -> Excerpt:
    bounds = sentence_bounds(text)
    opening = max(bound for bound in bounds if bound <= place.start)
    return Excerpt(*place, opening, min(bound for bound in bounds if bound >= place.end))


def _fields(row: sqlite3.Row) -> dict[str, Any]:
    """SQLite keeps a boolean as a number."""
    return {name: bool(v) if name in ("done", "rejected") else v for name, v in dict(row).items()}
