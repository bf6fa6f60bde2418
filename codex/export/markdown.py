"""Markdown that reads the same as CommonMark, on GitHub and in pandoc."""

import re
from collections.abc import Iterator

from codex.document import Document, Equation, Figure, Paragraph, Table
from codex.export import Pictures
from codex.export.flow import Item, flow, full_caption, full_name

_SPECIAL = re.compile(r"[\\`*_\[\]<>|#$~^&@]")


def to_markdown(document: Document, pictures: Pictures | None = None) -> str:
    return "\n\n".join(block for block in _blocks(document) if block) + "\n"


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))


def _blocks(document: Document) -> Iterator[str]:
    metadata = document.metadata
    if metadata.title:
        yield f"# {escape(metadata.title)}"
    yield escape(", ".join(map(full_name, metadata.authors)))
    if metadata.abstract:
        yield from ("## Abstract", escape(metadata.abstract))
    for section, items in flow(document):
        if section.title:
            yield f"{'#' * min(section.level + 1, 6)} {escape(section.title)}"
        yield from map(_item, items)
    if document.references:
        yield "## References"
        yield "\n".join(f"- {escape(reference.raw)}" for reference in document.references)


def _item(item: Item) -> str:
    match item:
        case Paragraph() | Equation():
            return escape(item.text)
        case Figure() | Table():
            return escape(full_caption(item))
