"""The works that a paper cites."""

import re

from codex.article.references.entries import Entry, split_entries
from codex.article.references.fields import parse_references
from codex.article.references.listing import listed_lines
from codex.article.rows import rows_of
from codex.document import Label, Reference
from codex.geometry import enclose
from codex.layout.types import Layout

__all__ = ["parse_references", "read_references"]

LETTERED = re.compile(r"(?:^|(?<=[;.:]) )\(?([a-z])\) ?")


def read_references(layout: Layout) -> list[Reference]:
    """The entries of the reference list or, if there is none, the footnotes that cite a work.

    Also mends the labels of the lines that prove to be in the list.
    """
    entries = split_entries(rows_of(listed_lines(layout)))
    references = _parsed(layout, entries)
    if any(reference.year for reference in references):
        for line in (line for entry in entries for row in entry.rows for line in row.lines):
            line.label = Label.REFERENCE
        return references
    lines = ((f, line) for f in layout.frames for line in f.lines if line.label is Label.FOOTNOTE)
    notes = _parsed(layout, split_entries(rows_of(lines)))
    return [note for note in notes if note.label and note.year and note.authors and note.title]


def _parsed(layout: Layout, entries: list[Entry]) -> list[Reference]:
    works = [
        (entry, letter, text)
        for entry in entries
        for letter, text in _works(layout.joiner.join(entry.texts))
    ]
    references = parse_references([text for _, _, text in works])
    for reference, (entry, letter, _) in zip(references, works, strict=True):
        first = entry.rows[0]
        here = (r.box for r in entry.rows if r.frame is first.frame and r.box.top >= first.box.top)
        reference.label, reference.page = entry.label and entry.label + letter, first.frame.page
        reference.bbox = first.frame.on_page(enclose(here))
    return references


def _works(text: str) -> list[tuple[str, str]]:
    """Chemists list several works under one number: "a) ...; b) ..."."""
    marks: list[re.Match[str]] = []
    for match in LETTERED.finditer(text) if "b)" in text else ():
        if ord(match[1]) == ord("a") + len(marks):
            marks.append(match)
    if len(marks) < 2:
        return [("", text)]
    ends = [mark.start() for mark in marks[1:]] + [len(text)]
    return [(m[1], text[m.end() : end].rstrip(";")) for m, end in zip(marks, ends, strict=True)]
