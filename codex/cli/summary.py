"""A document on one screen."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from textwrap import shorten

from rich.console import Console
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from codex.cli.messages import plural, printable
from codex.document import Document, Figure, Table, height_of
from codex.export.wording import full_name

WIDEST = 110
ABSTRACT_CHARACTERS = 320
NAME_COLUMN = len("References  ")
MOST_NAMES = 6
MOST_LINES = 14


def print_summary(document: Document) -> None:
    console = Console(highlight=False)
    console.width = min(console.width, WIDEST)
    metadata = document.metadata
    authors = list(map(full_name, metadata.authors))
    venue = [metadata.journal, metadata.year, metadata.doi and f"doi:{metadata.doi}"]
    for text, style in (
        (metadata.title or document.source.name, "bold"),
        (", ".join(first_few(authors, MOST_NAMES)), ""),
        (", ".join(map(str, filter(None, venue))), "dim"),
    ):
        if text:
            console.print(Text(printable(text), style))
    grid = Grid.grid(Column(style="bold cyan"), Column(overflow="fold"), padding=(0, 2))
    for name, lines in parts(document, max(console.width - NAME_COLUMN, 20)):
        if lines:
            shown = "\n".join(map(printable, first_few(lines, MOST_LINES)))
            grid.add_row(name, Text(shown, "yellow" if name == "Warnings" else ""))
    hint = Text("For the whole result, add -o paper.json or --to md.", "dim")
    console.print("", grid, "", hint, "", sep="\n")


def parts(document: Document, width: int) -> Iterator[tuple[str, list[str]]]:
    one_line = partial(shorten, width=width, placeholder=" ...")
    source, abstract = document.source, document.metadata.abstract
    paragraphs = list(document.paragraphs())
    size = [plural(source.pages, "page")] if source.pages else []
    yield "File", [", ".join([source.name, *size, plural(len(paragraphs), "paragraph")])]
    yield (
        "Abstract",
        [shorten(abstract, ABSTRACT_CHARACTERS, placeholder=" ...")] if abstract else [],
    )
    yield "Sections", outline(document)
    yield "Tables", [one_line(describe(table, shape(table))) for table in document.tables]
    yield "Figures", [one_line(describe(figure)) for figure in document.figures]
    if document.references:
        citations = plural(sum(len(paragraph.citations) for paragraph in paragraphs), "citation")
        yield "References", [f"{len(document.references):,}, with {citations} in the text"]
    yield "Entities", [one_line(line) for line in entity_lines(document)]
    yield "Warnings", [str(notice) for notice in document.warnings]


def outline(document: Document) -> list[str]:
    """Every heading if they fit, or else those of the top level."""
    sections = [section for section in document.sections if section.title]
    if len(sections) > MOST_LINES:
        sections = [section for section in sections if section.level == 1]
    return ["  " * (section.level - 1) + section.title for section in sections]


def describe(item: Table | Figure, size: str = "") -> str:
    name = (item.label or f"On page {item.page}") + size
    return f"{name}: {item.caption}" if item.caption else name


def shape(table: Table) -> str:
    rows = height_of(table.cells)
    columns = max((cell.col + cell.col_span for cell in table.cells), default=0)
    return f" ({rows} x {columns})"


def entity_lines(document: Document) -> list[str]:
    """The commonest of each type, under the graph's name where they are linked."""
    if not document.entities:
        return []
    names: dict[str, Counter[str]] = defaultdict(Counter)
    for entity in document.entities:
        names[entity.type][entity.link.label if entity.link else entity.text] += 1
    linked = sum(entity.link is not None for entity in document.entities)
    lines = [f"{plural(len(document.entities), 'mention')}, {linked:,} linked"]
    for kind, counts in sorted(names.items(), key=lambda item: -item[1].total()):
        lines.append(f"{kind}: {'; '.join(name for name, _ in counts.most_common())}")
    return lines


def first_few(items: Sequence[str], most: int) -> Sequence[str]:
    return items if len(items) <= most + 1 else [*items[:most], f"and {len(items) - most:,} more"]
