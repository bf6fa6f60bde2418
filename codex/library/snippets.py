"""The passage that best shows why a paper was found, and the stretch of it to print."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from codex.library.catalogue import author_names, keywords_of
from codex.library.parts import COLUMNS, LISTED, part_of
from codex.library.store import Store
from codex.library.terms import ENTITY, TYPE, term_spans

OPEN, CLOSE = "\x01", "\x02"
HIGHLIGHTS = ", ".join(f"highlight(words, {n}, char(1), char(2))" for n in range(len(COLUMNS)))
STEM = 4  # letters that tell one word of a query from another, whatever its ending
WIDTH, LEAD = 240, 60  # characters in a snippet, and before its first match
CUT = "…"

Span = tuple[int, int]


@dataclass(frozen=True)
class Place:
    page: int | None
    part: str
    section: str | None  # its heading, or the label of its table or figure
    passage: str | None  # its id in the document
    snippet: str
    marks: list[Span]  # the matches, as offsets in the snippet


class Line(NamedTuple):
    column: str
    number: int
    marked: str


def best_places(store: Store, expression: str, papers: Sequence[int]) -> dict[int, Place]:
    # Seeking each paper is quickest, but would gather a prefix's many words again for each.
    rowid = "+rowid" if "*" in expression else "rowid"
    rows = store.execute(
        f"SELECT rowid, {HIGHLIGHTS} FROM words"
        f" WHERE words MATCH ? AND {rowid} IN (SELECT value FROM json_each(?))",
        (expression, json.dumps(papers)),
    )
    return {
        paper: place_of(store, paper, max(marked_lines(columns), key=worth))
        for paper, *columns in rows
    }


def marked_lines(columns: Sequence[str | None]) -> Iterator[Line]:
    for column, text in zip(COLUMNS, columns, strict=True):
        if text and OPEN in text:
            lines = enumerate(text.split("\n"))
            yield from (Line(column, number, line) for number, line in lines if OPEN in line)


def worth(line: Line) -> tuple[int, bool, bool, int]:
    """Most different words; then a passage with a page, not the title that is shown anyway."""
    matches = [piece.partition(CLOSE)[0] for piece in line.marked.split(OPEN)[1:]]
    words = {
        word if word.startswith((ENTITY, TYPE)) else word[:STEM]
        for match in matches
        for word in match.split()
    }
    return len(words), line.column not in LISTED, line.column != "title", len(matches)


def place_of(store: Store, paper: int, line: Line) -> Place:
    if line.column in LISTED:
        text = listed_lines(store, paper, line.column)[line.number]
        marks = marks_in(line.marked, term_spans(text), [])
        return Place(None, part_of(line.column), None, None, *excerpt(text, marks)[1:])
    row = store.execute(
        "SELECT * FROM passages WHERE paper = ? AND part = ? AND line = ?",
        (paper, line.column, line.number),
    ).fetchone()
    marks = marks_in(line.marked, term_spans(row["text"]), json.loads(row["spans"]))
    first, snippet, shown = excerpt(row["text"], marks)
    turned = [page for start, page in json.loads(row["turns"]) if start <= first]
    return Place([row["page"], *turned][-1], line.column, row["section"], row["id"], snippet, shown)


def listed_lines(store: Store, paper: int, column: str) -> list[str]:
    if column == "authors":
        return author_names(store, paper)
    if column == "keywords":
        return keywords_of(store, paper)
    query = f"SELECT {part_of(column)} FROM papers WHERE id = ?"
    return list(store.execute(query, (paper,)).fetchone())


def marks_in(marked: str, words: Sequence[Span], mentions: Sequence[Span]) -> list[Span]:
    """Where in the passage the marked terms of its line are. Each mention has two tags."""
    spans = [*words, *(span for span in mentions for _ in range(2))]
    marks, start = [], 0
    for term, span in zip(marked.split(" "), spans, strict=False):
        if OPEN in term:
            start = span[0]
        if CLOSE in term:
            marks.append((start, span[1]))
    merged: list[Span] = []
    for start, end in sorted(marks):
        if merged and start <= merged[-1][1]:
            start, earlier_end = merged.pop()
            end = max(end, earlier_end)
        merged.append((start, end))
    return merged


def excerpt(text: str, marks: Sequence[Span]) -> tuple[int, str, list[Span]]:
    """Where the richest stretch's first match is, its text, and the matches in that text."""

    def variety(first: int) -> int:
        near = marks[first : bisect_left(marks, (marks[first][0] + WIDTH - LEAD, 0))]
        return len({text[start:end][:STEM].casefold() for start, end in near})

    first, first_end = marks[max(range(len(marks)), key=variety)] if marks else (0, 0)
    start = max(0, min(first - LEAD, len(text) - WIDTH))
    end = max(start + WIDTH, first_end)
    if start:
        start = text.find(" ", start - 1, first) + 1 or start
    if end < len(text) and (space := text.rfind(" ", first_end, end + 1)) > 0:
        end = space
    before, after = CUT * (start > 0), CUT * (end < len(text))
    shift = len(before) - start
    shown = [(a + shift, b + shift) for a, b in marks if start <= a and b <= end]
    return first, before + text[start:end] + after, shown
