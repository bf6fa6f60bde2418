"""TEI, laid out as GROBID lays it out, so that programs written for GROBID read it."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

import codex
from codex.document import (
    Author,
    BBox,
    Cell,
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
from codex.export.flow import Division, flow, runs
from codex.export.grid import slots, spans, starting_cells
from codex.export.markup import Content, Element, element, optional, xml_text

# Readers of GROBID's files demand a date of conversion. A true one would change the bytes each run.
_NO_DATE = "1970-01-01T00:00:00Z"
_BACK_TYPES: dict[str | None, str] = {
    "acknowledgements": "acknowledgement",
    "funding": "funding",
    "availability": "availability",
}


def to_tei(document: Document, pictures: Pictures) -> str:
    return xml_text(tei_of(document, pictures))


def tei_of(document: Document, pictures: Pictures) -> Element:
    divisions = list(flow(document))
    body = element(
        "body",
        _divisions(d for d in divisions if d.section.part == "body"),
        (_figure(figure, pictures.figure_files.get(figure.id)) for figure in document.figures),
        map(_table, document.tables),
        (
            element("note", note.text, place="foot", coords=_coords(note.page, note.bbox))
            for note in document.footnotes
        ),
    )
    entries = (_reference(*pair) for pair in enumerate(document.references))
    back = element(
        "back",
        _back_matter(d for d in divisions if d.section.part == "back"),
        element("div", element("listBibl", entries), type="references"),
    )
    text = element("text", body, back)
    return element("TEI", _header(document), text, xmlns="http://www.tei-c.org/ns/1.0")


def _header(document: Document) -> Element:
    metadata = document.metadata
    source = element(
        "biblStruct",
        _work(metadata, (_author(author, metadata) for author in metadata.authors)),
        element("idno", document.source.sha256, type="SHA256"),
        optional("idno", metadata.doi, type="DOI"),
        optional("idno", metadata.arxiv_id, type="arXiv"),
    )
    publication = element(
        "publicationStmt",
        element("publisher"),
        optional("availability", optional("licence", metadata.license)),
        _date(metadata.year),
    )
    application = element(
        "application",
        element("desc", "Codex"),
        version=codex.__version__,
        ident="codex-sci",
        when=_NO_DATE,
    )
    abstract = (optional("p", text) for text in (metadata.abstract or "").split("\n"))
    return element(
        "teiHeader",
        element(
            "fileDesc",
            element("titleStmt", element("title", metadata.title, level="a", type="main")),
            publication,
            element("sourceDesc", source),
        ),
        element("encodingDesc", element("appInfo", application)),
        element(
            "profileDesc",
            optional(
                "textClass", optional("keywords", (element("term", k) for k in metadata.keywords))
            ),
            element("abstract", optional("div", abstract)),
        ),
    )


def _name(person: Person) -> Element:
    forename = optional("forename", person.given, type="first")
    return element("persName", forename, element("surname", person.family))


def _author(author: Author, metadata: Metadata) -> Element:
    affiliations = (
        element(
            "affiliation",
            element("note", metadata.affiliations[i].text, type="raw_affiliation"),
            element("orgName", metadata.affiliations[i].text, type="institution"),
            key=f"aff{i}",
        )
        for i in author.affiliations
    )
    return element(
        "author",
        _name(author),
        optional("email", author.email),
        optional("idno", author.orcid, type="ORCID"),
        affiliations,
    )


def _date(year: int | None) -> Element | None:
    return optional("date", year, type="published", when=year)


def _work(work: Metadata | Reference, authors: Iterable[Element]) -> Content:
    pages = element("biblScope", unit="page", from_=work.first_page, to=work.last_page)
    imprint = element(
        "imprint",
        optional("biblScope", work.volume, unit="volume"),
        optional("biblScope", work.issue, unit="issue"),
        pages if work.first_page else None,
        _date(work.year) if work.year else element("date"),
    )
    return (
        optional("analytic", optional("title", work.title, level="a", type="main"), authors),
        element("monogr", optional("title", work.journal, level="j"), imprint),
    )


def _reference(position: int, reference: Reference) -> Element:
    return element(
        "biblStruct",
        _work(reference, (element("author", _name(person)) for person in reference.authors)),
        optional("idno", reference.doi, type="DOI"),
        element("note", reference.raw, type="raw_reference"),
        xml_id=f"b{position}",
        coords=_coords(reference.page, reference.bbox),
    )


def _back_matter(divisions: Iterable[Division]) -> Iterator[Element]:
    groups: dict[str, list[Division]] = {}
    for division in divisions:
        groups.setdefault(_BACK_TYPES.get(division.section.role, "annex"), []).append(division)
    return (element("div", _divisions(group), type=kind) for kind, group in groups.items())


def _divisions(divisions: Iterable[Division]) -> Iterator[Element | None]:
    for division in divisions:
        section = division.section
        head = optional("head", section.title, coords=_coords(section.page, section.bbox))
        prose = (_prose(i) for i in division.items if isinstance(i, Paragraph | Equation))
        yield optional("div", head, prose, rend=f"level{section.level}")


def _prose(item: Paragraph | Equation) -> Element:
    if isinstance(item, Equation):
        label, coords = optional("label", item.number), _coords(item.page, item.bbox)
        return element("formula", item.text, label, xml_id=item.id, coords=coords)
    return element(
        "p",
        (_run(text, mark) for text, mark in runs(item)),
        xml_id=item.id,
        coords=";".join(_coords(r.page, r.bbox) or "" for r in item.regions) or None,
    )


def _run(text: str, mark: Citation | Pointer | None) -> Content:
    match mark:
        case Citation():
            kind, targets = "bibr", [f"b{position}" for position in mark.references]
        case Pointer():
            kind, targets = "table" if mark.targets[0].startswith("t") else "figure", mark.targets
        case None:
            return text
    # GROBID's readers expect one target a `ref`; the first `ref` of "[3-5]" holds the text.
    return [
        element("ref", None if i else text, type=kind, target=f"#{target}")
        for i, target in enumerate(targets)
    ]


def _float(item: Figure | Table, *content: Content, kind: str | None = None) -> Element:
    return element(
        "figure",
        optional("head", item.label),
        element("figDesc", item.caption),
        content,
        type=kind,
        xml_id=item.id,
        coords=_coords(item.page, item.bbox),
    )


def _figure(figure: Figure, file_name: str | None) -> Element:
    return _float(figure, element("graphic", url=quote(file_name)) if file_name else None)


def _table(table: Table) -> Element:
    rows = (element("row", map(_cell, row)) for row in starting_cells(slots(table)))
    notes = (element("note", note) for note in table.notes)
    return _float(table, optional("table", rows), notes, kind="table")


def _cell(cell: Cell | None) -> Element:
    if cell is None:
        return element("cell")
    rows, cols = spans(cell)
    return element("cell", cell.text, role="label" if cell.header else None, rows=rows, cols=cols)


def _coords(page: int | None, bbox: BBox | None) -> str | None:
    """GROBID's page, x, y, width and height."""
    if page is None or bbox is None:
        return None
    x0, top, x1, bottom = bbox
    return f"{page},{x0:.2f},{top:.2f},{x1 - x0:.2f},{bottom - top:.2f}"
