"""The running text of a paper, as Markdown and plain text both lay it out."""

from collections.abc import Iterator
from typing import NamedTuple

from codex.document import Document, Equation, Figure, Label, Paragraph, Table
from codex.export.flow import blocks_of, flow
from codex.export.wording import (
    bullet_length,
    full_equation,
    full_name,
    full_reference,
    imprint,
)


class Heading(NamedTuple):
    text: str
    level: int  # 1 is the title


class ListItem(NamedTuple):
    text: str


Part = str | Heading | ListItem | Figure | Table


def parts(document: Document) -> Iterator[Part]:
    yield from _front(document)
    for division in flow(document):
        yield Heading(division.section.title, division.section.level + 1)
        for item in division.items:
            match item:
                case Paragraph(kind="list_item"):
                    yield ListItem(item.text[bullet_length(item.text) :])
                case Paragraph():
                    yield item.text
                case Equation():
                    yield full_equation(item)
                case _:
                    yield item
    if document.footnotes:
        yield Heading("Notes", 2)
        yield from (footnote.text for footnote in document.footnotes)
    if document.references:
        yield Heading("References", 2)
        yield from (ListItem(full_reference(reference)) for reference in document.references)
    if rest := _small_print(document):
        yield Heading("About this document", 2)
        yield from rest


def _small_print(document: Document) -> list[str]:
    """Dates, funding, the licence and translated abstracts, but not a cover sheet."""
    opening = (document.metadata.title or "")[:20]
    titles = (b for b in blocks_of(document, Label.TITLE) if b.text.startswith(opening))
    start = max((block.page for block in titles), default=0)
    return [block.text for block in blocks_of(document, Label.METADATA) if block.page >= start]


def _front(document: Document) -> Iterator[Part]:
    metadata = document.metadata
    yield Heading(metadata.title or "", 1)
    yield ", ".join(map(full_name, metadata.authors))
    yield from (affiliation.text for affiliation in metadata.affiliations)
    yield imprint(metadata)
    if metadata.abstract:
        yield Heading("Abstract", 2)
        yield from metadata.abstract.split("\n")
    if metadata.keywords:
        yield "Keywords: " + "; ".join(metadata.keywords)


def stack(blocks: list[str]) -> str:
    """The blocks that have any text, with an empty line between them."""
    return "\n".join(f"{block}\n" for block in blocks if block)
