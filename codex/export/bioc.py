"""BioC XML, with the keys and section types of PubTator's full texts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codex.document import Document, Entity, Equation, Figure, Paragraph, Relation, Table
from codex.export.flow import Item, entities_by_passage, flow, with_ancestors
from codex.export.markup import Element, element, optional, xml_text

_SECTION_TYPES = {
    "introduction": "INTRO",
    "related_work": "INTRO",
    "methods": "METHODS",
    "results": "RESULTS",
    "discussion": "DISCUSS",
    "conclusion": "CONCL",
    "acknowledgements": "ACK_FUND",
    "funding": "ACK_FUND",
    "conflicts": "COMP_INT",
    "contributions": "AUTH_CONT",
    "abbreviations": "ABBR",
    "supplement": "SUPPL",
    "appendix": "APPENDIX",
    "references": "REF",
}
_MESH = re.compile(r"^http://id\.nlm\.nih\.gov/mesh/")
_OBO = re.compile(r"^http://purl\.obolibrary\.org/obo/([A-Za-z]+)_")


class _Passage(NamedTuple):
    text: str | None
    type: str
    section_type: str | None
    id: str | None = None


def to_bioc(document: Document) -> str:
    metadata = document.metadata
    article = element(
        "document",
        element("id", metadata.doi or document.source.name),
        _infons(doi=metadata.doi, journal=metadata.journal, year=metadata.year),
        _passages(document),
        (_relation(*pair) for pair in enumerate(document.relations)),
    )
    heading = element("source", "Codex"), element("date"), element("key", "BioC.key")
    return xml_text(
        element("collection", heading, article), '<!DOCTYPE collection SYSTEM "BioC.dtd">'
    )


def _passages(document: Document) -> Iterator[Element]:
    entities = entities_by_passage(document)
    offset = 0
    for passage in _texts(document):
        if passage.text or passage.id == "title":  # a document needs one passage
            yield element(
                "passage",
                _infons(type=passage.type, section_type=passage.section_type, id=passage.id),
                element("offset", offset),
                element("text", passage.text),
                (_annotation(entity, offset) for entity in entities.get(passage.id or "", ())),
            )
            offset += len(passage.text or "") + 1


def _texts(document: Document) -> Iterator[_Passage]:
    yield _Passage(document.metadata.title, "front", "TITLE", "title")
    yield _Passage(document.metadata.abstract, "abstract", "ABSTRACT", "abstract")
    for path in with_ancestors(flow(document)):
        role = next((d.section.role for d in reversed(path) if d.section.role), "")
        section, section_type = path[-1].section, _SECTION_TYPES.get(role)
        yield _Passage(section.title, f"title_{section.level}", section_type)
        for item in path[-1].items:
            yield from _item(item, section_type)
    yield from (_Passage(footnote.text, "footnote", None) for footnote in document.footnotes)
    yield from (_Passage(reference.raw, "ref", "REF") for reference in document.references)


def _item(item: Item, section_type: str | None) -> Iterator[_Passage]:
    match item:
        case Paragraph():
            yield _Passage(item.text, "paragraph", section_type, item.id)
        case Equation():
            yield _Passage(item.text, "formula", section_type, item.id)
        case Figure():
            yield _Passage(item.caption, "fig_caption", "FIG", item.id)
        case Table():
            yield _Passage(item.caption, "table_caption", "TABLE", item.id)
            yield from (_Passage(cell.text, "table_cell", "TABLE", cell.id) for cell in item.cells)
            yield from (_Passage(note, "table_footnote", "TABLE") for note in item.notes)


def _annotation(entity: Entity, offset: int) -> Element:
    link = entity.link
    return element(
        "annotation",
        _infons(type=entity.type.title().replace("_", ""), page=entity.page),
        _infons(identifier=_short(link.id), uri=link.id, name=link.label) if link else None,
        element("location", offset=offset + entity.start, length=entity.end - entity.start),
        element("text", entity.text),
        id=entity.id,
    )


def _short(identifier: str) -> str:
    """As PubTator writes it: MESH:D008687."""
    return _OBO.sub(r"\1:", _MESH.sub("MESH:", identifier))


def _relation(position: int, relation: Relation) -> Element:
    return element(
        "relation",
        _infons(type=relation.type, score=str(relation.score)),
        element("node", refid=relation.head, role="head"),
        element("node", refid=relation.tail, role="tail"),
        id=f"r{position}",
    )


def _infons(**values: str | int | None) -> list[Element | None]:
    return [optional("infon", value, key=key) for key, value in values.items() if value]
