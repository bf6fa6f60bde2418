"""One offline HTML file: the result beside the pages that it was read from."""

import hashlib
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.resources import files

from codex.document import Block, Document, Label
from codex.export import Original, Pictures
from codex.export.flow import Division, blocks_of, entities_by_passage, flow
from codex.export.markup import Content, Element, element, html_text, optional
from codex.export.views import Entities, at, entity_key, front, item_view, reference_view
from codex.export.wording import joined

_ENTITIES_LISTED = 15  # of each type; all are marked in the text


def to_html(document: Document, pictures: Pictures) -> str:
    style, script = (_asset(name) for name in ("report.css", "report.js"))
    # The browser itself refuses any script, style or picture but this file's own.
    policy = (
        f"default-src 'none'; img-src data:; style-src {_pin(style)}; script-src {_pin(script)}"
    )
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", http_equiv="Content-Security-Policy", content=policy),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", document.metadata.title or document.source.name),
        element("style", style),
    )
    divisions = list(flow(document))
    body = element(
        "body",
        element("nav", _outline(document, divisions), _entity_index(document)),
        element("main", _article(document, divisions, entities_by_passage(document))),
        _pages(document, pictures.original) if pictures.original else None,
        element("script", script),
    )
    return f"<!DOCTYPE html>\n{html_text(element('html', head, body))}\n"


def _asset(name: str) -> str:
    return files("codex.export").joinpath(name).read_text(encoding="utf-8")


def _pin(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _outline(document: Document, divisions: list[Division]) -> Content:
    sections = [
        element("a", d.section.title, href=f"#s{position}", data_level=d.section.level)
        for position, d in enumerate(divisions)
        if d.section.title
    ]
    if document.references:
        sections.append(
            element("a", f"References ({len(document.references)})", href="#references")
        )
    floats = [
        element("a", item.label or f"{kind} on page {item.page}", href=f"#{item.id}")
        for kind, items in (("Table", document.tables), ("Figure", document.figures))
        for item in items
    ]
    return (
        (element("h2", heading), links)
        for heading, links in (("Outline", sections), ("Tables and figures", floats))
        if links
    )


def _entity_index(document: Document) -> Iterator[Element]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    names: dict[str, str] = {}
    for entity in document.entities:
        counts[entity.type][entity_key(entity)] += 1
        names.setdefault(entity_key(entity), entity.link.label if entity.link else entity.text)
    if counts:
        yield element("h2", "Entities")
    for kind, counted in sorted(counts.items(), key=lambda pair: -pair[1].total()):
        label = element("mark", kind.replace("_", " "), data_type=kind)
        yield element(
            "details",
            element("summary", label, " ", element("small", counted.total())),
            (
                element("button", names[key], " ", element("small", count), data_key=key)
                for key, count in counted.most_common(_ENTITIES_LISTED)
            ),
        )


def _article(
    document: Document, divisions: list[Division], entities: Entities
) -> Iterator[Content]:
    yield optional("ul", (element("li", str(w)) for w in document.warnings), class_="warnings")
    yield front(document, entities)
    for position, division in enumerate(divisions):
        section = division.section
        tag = f"h{min(section.level + 1, 6)}"
        yield optional(tag, section.title, id=f"s{position}", data_at=at([section]))
        yield (item_view(item, entities) for item in division.items)
    if document.footnotes:
        yield element("h2", "Notes")
        yield (element("p", note.text, data_at=at([note])) for note in document.footnotes)
    if document.references:
        yield element("h2", "References", id="references")
        entries = (reference_view(*pair) for pair in enumerate(document.references))
        yield element("ul", entries, class_="references")
    if document.relations or document.results:
        yield element("h2", "Relations and results")
        yield element("ul", _findings(document), class_="findings")


def _findings(document: Document) -> Iterator[Element]:
    entities = {entity.id: entity for entity in document.entities}
    places = {paragraph.id: at(paragraph.regions) for paragraph in document.paragraphs()}
    places |= {cell.id: at([cell]) for table in document.tables for cell in table.cells}
    places |= {item.id: at([item]) for item in document.floats()}
    places |= {label: at(blocks_of(document, label)) for label in (Label.TITLE, Label.ABSTRACT)}
    for relation in document.relations:
        head, tail = entities[relation.head], entities[relation.tail]
        kind = element("b", f" {relation.type.replace('_', ' ')} ")
        yield element("li", head.text, kind, tail.text, data_at=places[head.passage])
    for result in document.results:
        what = joined(", ", result.method, result.task, result.dataset, result.metric)
        yield element("li", f"{what}: {result.value}", data_at=places[result.passage])


def _pages(document: Document, original: Original) -> Element | None:
    blocks: dict[int, list[Block]] = defaultdict(list)
    for block in document.blocks:
        blocks[block.page].append(block)
    shown = {
        *blocks,
        *(figure.page for figure in document.figures),
        *(notice.page for notice in document.warnings if notice.page),
    }
    if not shown:
        return None
    switch = element("label", element("input", type="checkbox", id="labels"), " Show blocks")
    return element("aside", switch, (_page(original, n, blocks[n]) for n in sorted(shown)))


def _page(original: Original, number: int, blocks: list[Block]) -> Element:
    """Drawn in points, so that a box goes onto it as it stands in the result."""
    from codex.export.images import page_image  # without the PDF, no PDF library is needed

    jpeg, width, height = page_image(original, number)
    size = {"width": f"{width:.1f}", "height": f"{height:.1f}"}
    return element(
        "svg",
        element("image", href=f"data:image/jpeg;base64,{b64encode(jpeg).decode()}", **size),
        element("g", (_block(*pair) for pair in enumerate(blocks, start=1)), class_="blocks"),
        id=f"page{number}",
        viewBox=f"0 0 {width:.1f} {height:.1f}",
        role="img",
        aria_label=f"Page {number}",
    )


def _block(order: int, block: Block) -> Element:
    x0, top, x1, bottom = block.bbox
    frame = {"x": x0, "y": top, "width": x1 - x0, "height": bottom - top}
    return element(
        "g",
        element("rect", **{name: f"{value:.1f}" for name, value in frame.items()}),
        element("text", f"{order} {block.label.value}", x=f"{x0:.1f}", y=f"{top - 1:.1f}"),
        data_label=block.label.value,
    )
