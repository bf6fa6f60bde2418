"""Plain text: a paragraph a line, and tabs between a table's cells."""

from codex.document import Document, Figure, Table
from codex.export.grid import flat
from codex.export.prose import Heading, ListItem, Part, parts, stack
from codex.export.wording import full_caption, joined, one_line


def to_text(document: Document) -> str:
    return stack([_block(part) for part in parts(document)])


def _block(part: Part) -> str:
    match part:
        case str(text) | Heading(text):
            return one_line(text)
        case ListItem(text):
            return f"• {one_line(text)}"
        case Figure():
            return one_line(full_caption(part))
        case Table():
            names, body = flat(part)
            rows = [names, *([cell.text if cell else "" for cell in row] for row in body)]
            lines = ("\t".join(map(one_line, row)) for row in rows if any(row))
            return joined("\n", one_line(full_caption(part)), *lines, *map(one_line, part.notes))
