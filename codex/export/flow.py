"""The order in which running-text formats give a document's content."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from codex.document import (
    Block,
    Citation,
    Document,
    Entity,
    Equation,
    Figure,
    Label,
    Paragraph,
    Pointer,
    Section,
    Table,
)

Item = Paragraph | Equation | Figure | Table


@dataclass
class Division:
    """A section with all that is shown in it."""

    section: Section
    items: list[Item]
    children: list["Division"] = field(default_factory=list)


def flow(document: Document) -> Iterator[Division]:
    """Each section with its paragraphs, and the equations, figures and tables that go with them.

    The reference list is left to the caller. What belongs to no paragraph comes last, untitled.
    """
    following: dict[str | None, list[Item]] = defaultdict(list)
    known = {paragraph.id for paragraph in document.paragraphs()}
    for equation in document.equations:
        following[equation.after if equation.after in known else None].append(equation)
    for anchor, placed in _anchored_floats(document):
        following[anchor].append(placed)
    for section in document.sections:
        if section.paragraphs or section.role != "references":
            items = [item for p in section.paragraphs for item in (p, *following[p.id])]
            yield Division(section, items)
    if following[None]:
        yield Division(Section(title=""), following[None])


def _anchored_floats(document: Document) -> Iterator[tuple[str | None, Figure | Table]]:
    """A float follows its first mention, or else the last paragraph begun by its page.

    It never overtakes the one before it: Table 2 comes after Table 1.
    """
    paragraphs = list(document.paragraphs())
    first_mention: dict[str, int] = {}
    last_on_page: dict[int, int] = {}
    for position, paragraph in enumerate(paragraphs):
        for pointer in paragraph.pointers:
            for target in pointer.targets:
                first_mention.setdefault(target, position)
        if paragraph.regions:
            last_on_page[paragraph.regions[0].page] = position
    for floats in (document.figures, document.tables):
        position = 0
        for item in floats:
            earlier = [last for page, last in last_on_page.items() if page <= (item.page or 0)]
            by_page = max(earlier, default=len(paragraphs) - 1)
            position = max(position, first_mention.get(item.id, by_page))
            yield paragraphs[position].id if paragraphs else None, item


def with_ancestors(divisions: Iterable[Division]) -> Iterator[list[Division]]:
    """The path down to each division. An untitled one has no subsections."""
    path: list[Division] = []
    for division in divisions:
        level = division.section.level
        path = [*(d for d in path if d.section.title and d.section.level < level), division]
        yield path


def nest(divisions: Iterable[Division]) -> list[Division]:
    """The top divisions, with the others as their children."""
    top: list[Division] = []
    for *ancestors, division in with_ancestors(divisions):
        (ancestors[-1].children if ancestors else top).append(division)
    return top


def runs(paragraph: Paragraph) -> Iterator[tuple[str, Citation | Pointer | None]]:
    """A paragraph's text in pieces, each with the citation or pointer that it is, if any."""
    marks: list[Citation | Pointer] = [
        *(citation for citation in paragraph.citations if citation.references),
        *(pointer for pointer in paragraph.pointers if pointer.targets),
    ]
    done = 0
    for mark in sorted(marks, key=lambda mark: mark.start):
        if mark.start >= done:
            yield paragraph.text[done : mark.start], None
            yield paragraph.text[mark.start : mark.end], mark
            done = mark.end
    yield paragraph.text[done:], None


def blocks_of(document: Document, label: Label) -> list[Block]:
    return [block for block in document.blocks if block.label is label]


def entities_by_passage(document: Document) -> dict[str, list[Entity]]:
    """Each passage's entities, from left to right and the longest first."""
    found: dict[str, list[Entity]] = {}
    for entity in sorted(document.entities, key=lambda entity: (entity.start, -entity.end)):
        found.setdefault(entity.passage, []).append(entity)
    return found
