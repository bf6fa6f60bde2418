"""JATS, valid against the Journal Publishing DTD 1.1.

What the DTD demands and the PDF does not say, such as the ISSN, is an empty element.
"""

from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from codex.document import (
    Author,
    Citation,
    Document,
    Equation,
    Figure,
    Metadata,
    Paragraph,
    Person,
    Pointer,
    Reference,
    Table,
)
from codex.export import Pictures
from codex.export.flow import Division, Item, flow, nest, runs
from codex.export.markup import Content, Element, element, optional, xhtml_table, xml_text

_DOCTYPE = (
    '<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) Journal Publishing DTD v1.1 20151215//EN"'
    ' "http://jats.nlm.nih.gov/publishing/1.1/JATS-journalpublishing1.dtd">'
)
_SECTION_TYPES = {
    "introduction": "intro",
    "conclusion": "conclusions",
    "supplement": "supplementary-material",
}


def to_jats(document: Document, pictures: Pictures) -> str:
    files = pictures.figure_files
    divisions = list(flow(document))
    body = nest(d for d in divisions if d.section.part == "body")
    back = nest(d for d in divisions if d.section.part == "back")
    opening = body.pop(0).items if body and not body[0].section.title else []
    article = element(
        "article",
        _front(document.metadata),
        element("body", _items(opening, files), (_section(d, files) for d in body)),
        optional(
            "back",
            (_back_section(division, files) for division in back),
            optional("fn-group", (element("fn", element("p", n.text)) for n in document.footnotes)),
            optional("ref-list", (_reference(*pair) for pair in enumerate(document.references))),
        ),
        dtd_version="1.1",
    )
    return xml_text(article, _DOCTYPE)


def _front(metadata: Metadata) -> Element:
    journal = element(
        "journal-meta",
        element("journal-id"),
        optional("journal-title-group", optional("journal-title", metadata.journal)),
        element("issn"),
    )
    article = element(
        "article-meta",
        optional("article-id", metadata.doi, pub_id_type="doi"),
        optional("article-id", metadata.arxiv_id, pub_id_type="arxiv"),
        element("title-group", element("article-title", metadata.title)),
        optional("contrib-group", map(_contributor, metadata.authors)),
        (element("aff", a.text, id=f"aff{i}") for i, a in enumerate(metadata.affiliations)),
        element("pub-date", element("year", metadata.year)),
        _place(metadata),
        optional("permissions", optional("license", optional("license-p", metadata.license))),
        optional("abstract", (optional("p", p) for p in (metadata.abstract or "").split("\n"))),
        optional("kwd-group", (element("kwd", keyword) for keyword in metadata.keywords)),
    )
    return element("front", journal, article)


def _place(work: Metadata | Reference) -> Content:
    pages = [element("fpage", work.first_page), optional("lpage", work.last_page)]
    return (
        optional("volume", work.volume),
        optional("issue", work.issue),
        pages if work.first_page else None,
    )


def _name(person: Person) -> Element:
    return element("name", element("surname", person.family), optional("given-names", person.given))


def _contributor(author: Author) -> Element:
    return element(
        "contrib",
        optional("contrib-id", author.orcid, contrib_id_type="orcid"),
        _name(author),
        optional("email", author.email),
        (element("xref", ref_type="aff", rid=f"aff{i}") for i in author.affiliations),
        contrib_type="author",
    )


def _section(division: Division, files: dict[str, str], tag: str = "sec") -> Element:
    role = division.section.role if tag == "sec" else None
    return element(
        tag,
        element("title", division.section.title),
        _items(division.items, files),
        (_section(child, files) for child in division.children),
        sec_type=role and _SECTION_TYPES.get(role, role),
    )


def _back_section(division: Division, files: dict[str, str]) -> Element:
    only_prose = all(isinstance(i, Paragraph) and i.kind == "text" for i in division.items)
    if division.section.role == "acknowledgements" and only_prose:
        return _section(division, files, "ack")
    if division.section.role == "appendix":
        return element("app-group", _section(division, files, "app"))
    return _section(division, files)


def _items(items: list[Item], files: dict[str, str]) -> Iterator[Element]:
    for listed, group in groupby(items, lambda i: isinstance(i, Paragraph) and i.kind != "text"):
        nodes = (_item(item, files) for item in group)
        if listed:
            # "simple" adds no bullets: the printed ones are in the text.
            yield element("list", (element("list-item", n) for n in nodes), list_type="simple")
        else:
            yield from nodes


def _item(item: Item, files: dict[str, str]) -> Element:
    match item:
        case Paragraph():
            return element("p", (_run(text, mark) for text, mark in runs(item)), id=item.id)
        case Equation():
            label, text = optional("label", item.number), element("preformat", item.text)
            return element("disp-formula", label, text, id=item.id)
        case Figure():
            name = files.get(item.id)
            graphic = element("graphic", xlink_href=quote(name)) if name else None
            return element("fig", _caption(item), graphic, id=item.id)
        case Table():
            return element(
                "table-wrap",
                _caption(item),
                xhtml_table(item, lambda tag, cell: element(tag, cell.text)),
                optional("table-wrap-foot", (element("p", note) for note in item.notes)),
                id=item.id,
            )


def _caption(item: Figure | Table) -> Content:
    return optional("label", item.label), optional("caption", optional("p", item.caption))


def _run(text: str, mark: Citation | Pointer | None) -> Content:
    match mark:
        case Citation(references=references):
            return element("xref", text, ref_type="bibr", rid=" ".join(f"b{i}" for i in references))
        case Pointer(targets=targets):
            kind = "table" if targets[0].startswith("t") else "fig"
            return element("xref", text, ref_type=kind, rid=" ".join(targets))
        case None:
            return text


def _reference(position: int, reference: Reference) -> Element:
    fields = optional(
        "element-citation",
        optional("person-group", map(_name, reference.authors), person_group_type="author"),
        optional("article-title", reference.title),
        optional("source", reference.journal),
        optional("year", reference.year),
        _place(reference),
        optional("pub-id", reference.doi, pub_id_type="doi"),
        publication_type="journal" if reference.journal else "other",
    )
    printed = element("mixed-citation", reference.raw)
    return element("ref", optional("label", reference.label), fields, printed, id=f"b{position}")
