"""A document's parts as HTML. `data-at` says where each is printed: "page x0 top x1 bottom;…"."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from codex.document import (
    BBox,
    Cell,
    Citation,
    Document,
    Entity,
    Equation,
    Figure,
    Label,
    Link,
    Paragraph,
    Pointer,
    Reference,
    Table,
)
from codex.export.flow import Item, blocks_of, runs
from codex.export.markup import Content, Element, element, optional, xhtml_table
from codex.export.wording import full_equation, full_name, imprint, joined, page_range

Entities = Mapping[str, Sequence[Entity]]


class Printed(Protocol):
    @property
    def page(self) -> int | None: ...
    @property
    def bbox(self) -> BBox | None: ...


def at(places: Iterable[Printed]) -> str | None:
    boxes = ((place.page, *place.bbox) for place in places if place.page and place.bbox)
    return ";".join("{} {:.1f} {:.1f} {:.1f} {:.1f}".format(*box) for box in boxes) or None


def front(document: Document, entities: Entities) -> Content:
    metadata = document.metadata

    def printed(tag: str, label: Label, *content: Content) -> Element | None:
        return optional(tag, content, class_=label.value, data_at=at(blocks_of(document, label)))

    authors = (
        (
            ", " if position else "",
            full_name(author),
            optional("sup", ",".join(str(i + 1) for i in author.affiliations)),
        )
        for position, author in enumerate(metadata.authors)
    )
    title = highlighted(metadata.title or document.source.name, entities.get("title", ()))
    abstract = highlighted(metadata.abstract or "", entities.get("abstract", ()))
    return (
        printed("h1", Label.TITLE, title),
        printed("p", Label.AUTHOR, authors),
        printed("ol", Label.AFFILIATION, (element("li", a.text) for a in metadata.affiliations)),
        printed("p", Label.METADATA, imprint(metadata)),
        printed("p", Label.ABSTRACT, abstract),
        printed("p", Label.KEYWORDS, " · ".join(metadata.keywords)),
    )


def highlighted(
    text: str, entities: Sequence[Entity], offset: int = 0, within: Paragraph | None = None
) -> Iterator[Content]:
    """Text that starts at `offset` of its passage, with a mark on each outermost entity."""
    done = 0
    for entity in entities:
        start, end = max(entity.start - offset, 0), min(entity.end - offset, len(text))
        if done <= start < end:
            regions = [r for r in within.regions if r.start <= entity.start] if within else []
            yield text[done:start]
            yield element(
                "mark",
                text[start:end],
                title=joined("\n", entity.type, _link_text(entity.link)),
                data_type=entity.type,
                data_key=entity_key(entity),
                data_at=at(regions[-1:]),
            )
            done = end
    yield text[done:]


def _link_text(link: Link | None) -> str | None:
    return f"{link.label}\n{link.id}" if link else None


def entity_key(entity: Entity) -> str:
    """What mentions of one thing share."""
    return entity.link.id if entity.link else f"{entity.type} {entity.text.casefold()}"


def item_view(item: Item, entities: Entities) -> Element:
    match item:
        case Paragraph():
            content = _paragraph(item, entities.get(item.id, ()))
            return element("p", content, id=item.id, class_=item.kind, data_at=at(item.regions))
        case Equation():
            return element("p", full_equation(item), class_="equation", data_at=at([item]))
        case Figure():
            caption = _caption(item, entities)
            return element("figure", caption, id=item.id, class_="picture", data_at=at([item]))
        case Table():
            return element(
                "figure",
                _caption(item, entities),
                element("div", xhtml_table(item, lambda tag, cell: _cell(tag, cell, entities))),
                (element("p", element("small", note)) for note in item.notes),
                id=item.id,
                data_at=at([item]),
            )


def _paragraph(paragraph: Paragraph, entities: Sequence[Entity]) -> Iterator[Content]:
    offset = 0
    for text, mark in runs(paragraph):
        content = list(highlighted(text, entities, offset, paragraph))
        match mark:
            case Citation():
                yield element("a", content, href=f"#b{mark.references[0]}")
            case Pointer():
                yield element("a", content, href=f"#{mark.targets[0]}")
            case None:
                yield content
        offset += len(text)


def _caption(item: Figure | Table, entities: Entities) -> Element | None:
    return optional(
        "figcaption",
        optional("b", item.label and f"{item.label}. "),
        highlighted(item.caption or "", entities.get(item.id, ())),
    )


def _cell(tag: str, cell: Cell, entities: Entities) -> Element:
    return element(
        tag,
        "\u2003" * cell.indent,
        highlighted(cell.text, entities.get(cell.id, ())),
        title=_link_text(cell.link),
        data_at=at([cell]),
    )


def reference_view(position: int, reference: Reference) -> Element:
    """As printed, and under it the fields that were read from that."""
    fields = {
        "authors": "; ".join(joined(", ", p.family, p.given) for p in reference.authors),
        "title": reference.title,
        "journal": reference.journal,
        "year": reference.year,
        "volume": reference.volume,
        "pages": page_range(reference, "–"),
        "doi": reference.doi,
    }
    return element(
        "li",
        optional("b", reference.label and f"{reference.label} "),
        reference.raw,
        optional("small", (element("span", v, data_field=k) for k, v in fields.items() if v)),
        id=f"b{position}",
        data_at=at([reference]),
    )
