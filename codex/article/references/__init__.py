"""The works that a paper cites."""

from codex.article.references.entries import Entry, split_entries
from codex.article.references.fields import parse_references
from codex.article.rows import rows_of
from codex.document import Label, Reference
from codex.geometry import enclose
from codex.layout.types import Layout

__all__ = ["parse_references", "read_references"]


def read_references(layout: Layout) -> list[Reference]:
    """The entries of the reference list or, if there is none, the footnotes that cite a work."""
    if listed := _parsed(layout, entries_labelled(layout, Label.REFERENCE)):
        return listed
    notes = _parsed(layout, entries_labelled(layout, Label.FOOTNOTE))
    return [note for note in notes if note.label and note.year and note.authors and note.title]


def entries_labelled(layout: Layout, label: Label) -> list[Entry]:
    lines = ((frame, line) for frame in layout.frames for line in frame.lines)
    return split_entries(rows_of(pair for pair in lines if pair[1].label is label))


def _parsed(layout: Layout, entries: list[Entry]) -> list[Reference]:
    if not entries:
        return []
    references = parse_references([layout.joiner.join(entry.texts) for entry in entries])
    for reference, entry in zip(references, entries, strict=True):
        first = entry.rows[0]
        here = (r.box for r in entry.rows if r.frame is first.frame and r.box.top >= first.box.top)
        reference.label, reference.page = entry.label, first.frame.page
        reference.bbox = first.frame.on_page(enclose(here))
    return references
