"""A publisher's JATS (or NLM) XML as a `Document`: the truth that extraction is held to.

JATS has no pages, so every figure is on page 1 with an empty box. Raised and lowered text
is flattened.
"""

import hashlib
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from lxml import etree

from codex.corpora.files import Element, read_xml
from codex.document import (
    Affiliation,
    Author,
    Cell,
    Citation,
    Document,
    Figure,
    Metadata,
    Paragraph,
    Person,
    Reference,
    Section,
    Source,
    Table,
)
from codex.errors import InputError

APART = frozenset(
    {"fig", "fig-group", "table-wrap", "table-wrap-group", "disp-formula", "boxed-text", "fn"}
    | {"supplementary-material", "media", "tex-math", "object-id", "ref-list"}
)
"""Elements that are no part of the text around them."""
SPACED = frozenset({"p", "title", "label", "list-item", "break", "sec", "def-item", "term"})
PROSE = ("p", "list", "disp-quote", "statement")
DASH = r"\W*[-\u2010-\u2015\u2212]\W*"
NUMBER_RANGE = re.compile(rf"\W*(\d{{1,3}}){DASH}(\d{{1,3}})\W*")
SPACES = re.compile(r"\s+")
WIDEST_SPAN = 1000


class _Mark(NamedTuple):
    """A pointer into the reference list, and where it stands in its paragraph."""

    start: int
    end: int
    xref: Element


def parse_jats(path: Path) -> Element:
    """The `article` element without namespaces, translations or reviews."""
    root = read_xml(path)
    etree.strip_elements(root, "sub-article", "response")
    for article in root.iter("article"):
        if article.find("front/article-meta") is not None:
            return article
    raise InputError(f"{path.name} is not a JATS article", "replace or remove it")


def text_of(node: Element | None, without: frozenset[str] = APART) -> str:
    """The text in and under an element, with single spaces."""
    return "" if node is None else _marked_text(node, without)[0]


def main_abstract(article: Element) -> Element | None:
    """The abstract proper, rather than a graphical one or a summary for lay readers."""
    abstracts = article.findall("front/article-meta/abstract")
    return min(abstracts, key=lambda node: "abstract-type" in node.attrib, default=None)


def read_jats(path: Path) -> Document:
    article = parse_jats(path)
    refs = list(article.iter("ref"))
    prose = _Prose({ref.get("id", ""): position for position, ref in enumerate(refs)})
    figures = [fig for fig in article.iter("fig") if fig.get("specific-use") != "child-fig"]
    back = article.xpath("back/*[self::ack or self::sec or self::notes] | back/app-group/app")
    return Document(
        source=Source(name=path.name, sha256=hashlib.sha256(path.read_bytes()).hexdigest()),
        metadata=_metadata(article),
        sections=[
            *(s for body in article.findall("body") for s in prose.sections(body, 0, "body")),
            *(s for node in back for s in prose.sections(node, 1, "back")),
        ],
        figures=[
            Figure(
                id=f"f{i}",
                label=_field(fig, "label"),
                caption=_field(fig, "caption"),
                page=1,
                bbox=(0, 0, 0, 0),
            )
            for i, fig in enumerate(figures)
        ],
        tables=[_table(wrap, f"t{i}") for i, wrap in enumerate(article.iter("table-wrap"))],
        references=[_reference(ref) for ref in refs],
    )


def _marked_text(node: Element, without: frozenset[str]) -> tuple[str, list[_Mark]]:
    pieces: list[str] = []
    marks: list[_Mark] = []
    length = 0

    def add(text: str | None) -> None:
        nonlocal length
        text = SPACES.sub(" ", text or "")
        if not pieces or pieces[-1].endswith(" "):
            text = text.lstrip()
        if text:
            pieces.append(text)
            length += len(text)

    def walk(element: Element) -> None:
        start, gap = length, " " if element.tag in SPACED else ""
        add(gap + (element.text or ""))
        for child in element:
            if child.tag not in without:
                walk(child)
            add(child.tail)
        add(gap)
        if element.tag == "xref" and element.get("ref-type") == "bibr":
            marks.append(_Mark(start, length, element))

    walk(node)
    return "".join(pieces).rstrip(), marks


def _field(node: Element, *paths: str) -> str | None:
    return next((text for path in paths if (text := text_of(node.find(path)))), None)


def _year(node: Element, path: str) -> int | None:
    digits = re.match(r"\d{4}", _field(node, path) or "")
    return int(digits[0]) if digits else None


def _metadata(article: Element) -> Metadata:
    meta = article.findall("front/article-meta")[0]
    affiliations = meta.xpath("aff | contrib-group//aff")
    return Metadata(
        title=_field(meta, "title-group/article-title"),
        abstract=text_of(main_abstract(article)) or None,
        keywords=[text_of(keyword) for keyword in meta.findall("kwd-group[1]/kwd")],
        journal=_field(article, "front/journal-meta//journal-title"),
        volume=_field(meta, "volume"),
        issue=_field(meta, "issue"),
        first_page=_field(meta, "fpage"),
        last_page=_field(meta, "lpage"),
        year=_year(meta, "pub-date/year"),
        doi=_field(meta, "article-id[@pub-id-type='doi']"),
        authors=[
            _author(contrib, affiliations)
            for contrib in meta.findall("contrib-group/contrib")
            if contrib.get("contrib-type", "author") == "author"
            and contrib.find("collab") is None
            and _field(contrib, ".//surname")
        ],
        affiliations=[
            Affiliation(text=text_of(aff, APART | {"label", "institution-id"}))
            for aff in affiliations
        ],
    )


def _author(contrib: Element, affiliations: list[Element]) -> Author:
    ids = " ".join(xref.get("rid", "") for xref in contrib.iter("xref")).split()
    orcid = _field(contrib, "contrib-id[@contrib-id-type='orcid']")
    return Author(
        given=_field(contrib, ".//given-names"),
        family=text_of(contrib.find(".//surname")),
        email=_field(contrib, ".//email"),
        orcid=orcid and orcid.rpartition("/")[2],
        affiliations=[
            i for i, aff in enumerate(affiliations) if aff.get("id") in ids or aff in contrib
        ],
    )


class _Prose:
    """Reads sections, numbering their paragraphs and resolving their citations."""

    def __init__(self, positions: dict[str, int]) -> None:
        self._positions = positions
        self._ids = (f"p{number}" for number in count())

    def sections(
        self, node: Element, level: int, part: Literal["body", "back"]
    ) -> Iterator[Section]:
        title = text_of(node.find("title"))
        paragraphs = [
            self._paragraph(item)
            for child in node.iterchildren(*PROSE)
            for item in (
                child.iterchildren("title", "list-item") if child.tag == "list" else [child]
            )
        ]
        if title or paragraphs or level:
            title = f"{text_of(node.find('label'))} {title}".strip() if title else ""
            yield Section(title=title, level=max(level, 1), part=part, paragraphs=paragraphs)
        # An untitled section only groups its children: it adds no depth.
        for child in node.iterchildren("sec", "notes"):
            yield from self.sections(child, level + bool(title or not level), part)

    def _paragraph(self, node: Element) -> Paragraph:
        text, marks = _marked_text(node, APART)
        citations: list[Citation] = []
        opens_range = False
        for start, end, xref in marks:
            ids = xref.get("rid", "").split()
            cited = [self._positions[rid] for rid in ids if rid in self._positions]
            if not cited:
                continue
            # "3-5" cites 4 too, whether it is marked as one pointer or as two.
            if ends := NUMBER_RANGE.fullmatch(text[start:end]):
                cited = list(range(cited[0], cited[0] + int(ends[2]) - int(ends[1]) + 1))
            if opens_range and cited and citations[-1].references:
                first = citations.pop()
                between = range(first.references[-1] + 1, cited[0])
                start, cited = first.start, [*first.references, *between, *cited]
            citations.append(Citation(start=start, end=min(end, len(text)), references=cited))
            opens_range = bool(re.fullmatch(DASH, xref.tail or ""))
        kind: Literal["text", "list_item"] = "list_item" if node.tag == "list-item" else "text"
        return Paragraph(id=next(self._ids), text=text, kind=kind, citations=citations)


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "")
    return min(max(int(value), 1), WIDEST_SPAN) if value.isdecimal() else 1


def _table(wrap: Element, table_id: str) -> Table:
    cells = []
    free_from: dict[int, int] = {}  # for each column, the first row that no earlier cell covers
    for row, tr in enumerate(wrap.iter("tr")):
        col = 0
        for td in tr.iterchildren("td", "th"):
            while free_from.get(col, 0) > row:
                col += 1
            down, across = _span(td, "rowspan"), _span(td, "colspan")
            free_from.update(dict.fromkeys(range(col, col + across), row + down))
            cells.append(
                Cell(
                    id=f"{table_id}.r{row}.c{col}",
                    row=row,
                    col=col,
                    row_span=down,
                    col_span=across,
                    header=next(tr.iterancestors("thead"), None) is not None,
                    text=text_of(td),
                )
            )
    return Table(
        id=table_id,
        label=_field(wrap, "label"),
        caption=_field(wrap, "caption"),
        notes=[text_of(note) for note in wrap.findall("table-wrap-foot//p")],
        cells=cells,
    )


def _reference(ref: Element) -> Reference:
    # Identifiers and links are mostly added by the publisher, not printed.
    words = ref.xpath(".//text()[not(ancestor::pub-id or ancestor::ext-link or ancestor::label)]")
    return Reference(
        raw=re.sub(r" (?=[.,;:)])|(?<=\() ", "", " ".join(" ".join(words).split())),
        label=(_field(ref, "label") or "").strip("[](). ") or None,
        authors=[
            Person(given=_field(name, "given-names"), family=text_of(name.find("surname")))
            for name in ref.xpath(".//*[surname]")
        ],
        title=_field(ref, ".//article-title", ".//chapter-title"),
        journal=_field(ref, ".//source"),
        year=_year(ref, ".//year"),
        volume=_field(ref, ".//volume"),
        issue=_field(ref, ".//issue"),
        first_page=_field(ref, ".//fpage"),
        last_page=_field(ref, ".//lpage"),
        doi=_field(ref, ".//pub-id[@pub-id-type='doi']"),
    )
