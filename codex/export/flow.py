"""The order in which running-text formats give a document's content."""

from collections import defaultdict
from collections.abc import Iterator

from codex.document import Document, Equation, Figure, Paragraph, Person, Section, Table

Item = Paragraph | Equation | Figure | Table


def flow(document: Document) -> Iterator[tuple[Section, list[Item]]]:
    """Each section with its paragraphs, and the equations, figures and tables that go with them.

    The reference list is left to the caller. What belongs to no paragraph comes last, untitled.
    """
    following: dict[str | None, list[Item]] = defaultdict(list)
    known = {paragraph.id for paragraph in document.paragraphs()}
    for equation in document.equations:
        following[equation.after if equation.after in known else None].append(equation)
    for anchor, item in _anchored_floats(document):
        following[anchor].append(item)
    for section in document.sections:
        if section.paragraphs or section.role != "references":
            yield section, [item for p in section.paragraphs for item in (p, *following[p.id])]
    if following[None]:
        yield Section(title=""), following[None]


def _anchored_floats(document: Document) -> Iterator[tuple[str | None, Figure | Table]]:
    """A float follows its first mention, or else the last paragraph begun by its page."""
    first_mention: dict[str, str] = {}
    last_on_page: dict[int, str] = {}
    for paragraph in document.paragraphs():
        for pointer in paragraph.pointers:
            for target in pointer.targets:
                first_mention.setdefault(target, paragraph.id)
        if paragraph.regions:
            last_on_page[paragraph.regions[0].page] = paragraph.id
    floats: list[Figure | Table] = [*document.figures, *document.tables]
    for item in floats:
        earlier = (last_on_page[n] for n in range(item.page or 0, 0, -1) if n in last_on_page)
        yield first_mention.get(item.id) or next(earlier, None), item


def full_name(person: Person) -> str:
    return f"{person.given} {person.family}" if person.given else person.family


def full_caption(item: Figure | Table) -> str:
    return ". ".join(part for part in (item.label, item.caption) if part)
