"""A JATS article as the pieces that print sets apart: headings, paragraphs, captions ..."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from codex.corpora.files import Element
from codex.corpora.jats import APART, main_abstract, text_of
from codex.corpora.keys import BOILERPLATE, heading_key, text_key
from codex.document import Label
from codex.layout.captions import caption_label

UNPRINTED = APART | {"institution-id", "annotation", "alt-text", "long-desc", "contrib-id"}
NESTED = frozenset(
    {"p", "sec", "list", "list-item", "def-list", "def-item", "disp-quote", "statement", "caption"}
    | {"disp-formula", "disp-formula-group", "preformat", "code", "array", "title", "label"}
    | {"ack", "notes", "app", "app-group", "glossary", "bio", "fn-group", "fn", "ref-list"}
    | {"license", "license-p", "copyright-statement", "corresp", "supplementary-material"}
)
SECTIONS = frozenset({"sec", "ack", "notes", "app", "glossary", "fn-group", "ref-list", "bio"})
DECLARATION = re.compile(
    rf"{BOILERPLATE.pattern}|.*(?:contribut|interest|financ|ethic|availab|sharing|approval|consent"
    r"|provenance|funding|sponsor|guarantor)"
)
LONGEST_MARK = 5  # a label with a longer key is a title
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def one_of(*labels: Label) -> frozenset[Label]:
    return frozenset(labels)


HEADING = one_of(Label.HEADING)
PARAGRAPH = one_of(Label.PARAGRAPH)
ABSTRACT = one_of(Label.ABSTRACT)
AFFILIATION = one_of(Label.AFFILIATION)
METADATA = one_of(Label.METADATA)
REFERENCE = one_of(Label.REFERENCE)
EQUATION = one_of(Label.EQUATION)
TABLE = one_of(Label.TABLE)
CAPTION = one_of(Label.CAPTION)
PROSE = one_of(Label.PARAGRAPH, Label.LIST_ITEM)


@dataclass(slots=True, eq=False)
class Unit:
    labels: frozenset[Label]
    key: str = ""
    opens: bool | None = True  # None for the rest of a paragraph after a formula or a list
    level: int | None = None
    back: bool | None = None
    origin: str = ""  # the kind of element that it lies in, where its label hangs on its place
    lead: str = ""  # the key of its bold opening, or of a reference's first author
    edges: frozenset[int] = field(default_factory=frozenset)  # where a table's cells meet
    start: int = 0  # where its key starts among all keys

    @property
    def end(self) -> int:
        return self.start + len(self.key)

    @property
    def unordered(self) -> bool:
        """Print may arrange its words in another order."""
        return self.labels in (REFERENCE, TABLE)


class Name(NamedTuple):
    given: str
    family: str


class Front(NamedTuple):
    """What is looked for on the first page rather than in the flow of the text."""

    title: str
    names: list[Name]
    keywords: str
    has_abstract: bool


def read_front(article: Element) -> Front:
    meta = article.findall("front/article-meta")[0]
    authors = meta.xpath("contrib-group/contrib[@contrib-type='author' or not(@contrib-type)]")
    names = [
        Name(text_of(a.find(".//given-names")), text_of(next(a.iter("collab", "surname"), None)))
        for a in authors
    ]
    language = article.get(LANGUAGE)
    groups = [g for g in meta.findall("kwd-group") if g.get(LANGUAGE) in (None, language)]
    return Front(
        title=text_key(text_of(meta.find("title-group/article-title"))),
        names=[name for name in names if name.family],
        keywords=text_key("".join(text_of(kwd) for group in groups for kwd in group.iter("kwd"))),
        has_abstract=main_abstract(article) is not None,
    )


def read_units(article: Element) -> list[Unit]:
    """Front matter, then running text in order, then what floats."""
    units = [*_front(article), *_running_text(article), *_floats(article), *_references(article)]
    units = [unit for unit in units if unit.key or unit.labels == EQUATION]
    for unit, end in zip(units, accumulate(len(unit.key) for unit in units), strict=True):
        unit.start = end - len(unit.key)
    return units


def _key(node: Element | None) -> str:
    return text_key(text_of(node, UNPRINTED))


def _front(article: Element) -> Iterator[Unit]:
    abstract, metadata = main_abstract(article), Unit(METADATA, back=False)
    if abstract is not None:
        yield from _flow(abstract, Unit(ABSTRACT, back=False))
    for aff in article.xpath("front//aff"):
        yield Unit(AFFILIATION, _key(aff), back=False)
    for node in article.xpath(
        "front/article-meta/*[self::abstract or self::trans-abstract or self::permissions]"
        " | front//trans-title | front//corresp | front//funding-statement"
        " | front//author-notes/p | front/notes"
    ):
        if node is not abstract:
            yield from _flow(node, replace(metadata, origin="front"))
    for subtitle in article.xpath("front/article-meta/title-group/subtitle"):
        yield Unit(one_of(Label.TITLE, Label.METADATA), _key(subtitle), back=False)


def _running_text(article: Element) -> Iterator[Unit]:
    for part in article.iterchildren("body", "back"):
        units = list(_flow(part, Unit(PARAGRAPH, level=0, back=part.tag == "back")))
        # An ethics statement among the methods is not where the back matter starts.
        last = max((i for i, unit in enumerate(units) if unit.key and not unit.back), default=0)
        for unit in units[:last]:
            unit.back = False
        yield from units


def _floats(article: Element) -> Iterator[Unit]:
    for node in article.iter("fig", "fig-group", "table-wrap", "table-wrap-group"):
        # A table that is supplied as a picture is often filed as a figure.
        label = caption_label(text_of(node.find("label")))
        kind = label.kind if label else "figure" if node.tag in ("fig", "fig-group") else "table"
        for caption in node.iterchildren("caption"):
            yield Unit(CAPTION, _key(caption), origin=kind)
        for note in node.xpath("table-wrap-foot//*[self::p or self::attrib] | attrib | p"):
            labels = one_of(Label.TABLE_NOTE) if node.tag == "table-wrap" else CAPTION
            yield Unit(labels, _key(note), opens=None)
        for listing in node.iterchildren("preformat"):
            yield Unit(one_of(Label.FIGURE), _key(listing), opens=None)
        for identifier in node.iterchildren("object-id"):
            if identifier.get("pub-id-type") == "doi":
                yield Unit(METADATA, "httpsdoiorg" + _key(identifier))
    for table in article.iter("table"):
        cells = [_key(cell) for cell in table.iter("td", "th")]
        edges = frozenset(accumulate(map(len, cells), initial=0))
        yield Unit(TABLE, "".join(cells), opens=None, edges=edges)
    for box in article.iter("boxed-text"):
        yield from _flow(box, Unit(METADATA))
    cited = set(" ".join(article.xpath("body//xref[not(ancestor::table-wrap)]/@rid")).split())
    for note in article.xpath(
        ".//fn[not(ancestor::table-wrap or parent::fn-group[ancestor::back])]"
    ):
        in_front = next(note.iterancestors("front"), None) is not None
        origin = "footnote" if note.get("id") in cited or note.getparent().tag == "p" else "fn"
        yield from _flow(
            note, Unit(PARAGRAPH, level=1, back=True, origin="front" if in_front else origin)
        )


def _references(article: Element) -> Iterator[Unit]:
    for ref in article.iter("ref"):
        citation = next(ref.iter("mixed-citation", "element-citation", "citation"), ref)
        names = [
            (_key(name.find("surname")), text_of(name.find("given-names")))
            for name in ref.xpath(".//*[surname]")
        ]
        # XML gives each name one way; print may put the initials before or after it.
        initials = [text_key("".join(re.findall(r"[A-ZÀ-Þ]", given))) for _, given in names]
        after = "".join(family + own for (family, _), own in zip(names, initials, strict=True))
        before = "".join(own + family for (family, _), own in zip(names, initials, strict=True))
        in_full = "".join(text_key(given) + family for family, given in names)
        numbers = "".join(
            _key(ref.find(f".//{tag}")) for tag in ("year", "volume", "fpage", "lpage")
        )
        key = _key(citation)
        lead = names[0][0] if names and names[0][0] in key[:40] else key[:8]
        yield Unit(REFERENCE, key + after + before + in_full + numbers, back=True, lead=lead)


def _flow(node: Element, kind: Unit, mark: str = "") -> Iterator[Unit]:
    """The units under an element, each a copy of `kind`. `mark` is printed before the first."""
    kind = _kind_inside(node, kind)
    pieces, opens = [node.text or ""], kind.opens
    lead = (
        node[0]
        if len(node) and not pieces[0].strip() and node[0].tag in ("bold", "italic")
        else None
    )
    for child in node:
        if child.tag in NESTED:
            if key := text_key("".join(pieces)):
                yield replace(kind, key=mark + key, opens=opens, lead=_key(lead))
                mark, lead, opens = "", None, None
            pieces = []
            if child.tag in ("title", "label") and not _is_heading(child, kind):
                mark += _key(child) if node.tag not in SECTIONS or child.tag == "title" else ""
                if child.tag == "title" and node.tag != "statement":
                    yield replace(kind, key=mark, labels=kind.labels | _title_labels(kind))
                    mark = ""
            else:
                yield from _nested(child, kind, mark)
                mark = ""
        elif child.tag not in UNPRINTED and child.tag != "ref":
            pieces.append(text_of(child, UNPRINTED))
        pieces.append(child.tail or "")
    yield replace(kind, key=mark + text_key("".join(pieces)), opens=opens, lead=_key(lead))


def _nested(node: Element, kind: Unit, mark: str) -> Iterator[Unit]:
    if node.tag in ("title", "label"):
        level = kind.level if kind.origin == "" else None
        yield replace(kind, labels=HEADING, key=heading_key(text_of(node)), level=level)
    elif node.tag == "disp-formula":
        yield replace(
            kind, labels=EQUATION if kind.labels <= PROSE else kind.labels, key=_key(node)
        )
    elif node.tag == "array":
        yield replace(kind, labels=PROSE | TABLE, key=_key(node), opens=None)
    elif node.tag != "fn" or node.xpath("parent::fn-group[ancestor::back]"):
        yield from _flow(node, kind, mark)


def _is_heading(title: Element, kind: Unit) -> bool:
    parent = next(title.iterancestors()).tag
    if kind.labels != PARAGRAPH:
        return False
    if parent == "fn":
        return len(_key(title)) > LONGEST_MARK
    return title.tag == "title" and parent in SECTIONS


def _title_labels(kind: Unit) -> frozenset[Label]:
    """The title of a list or of a supplementary file may well be set as a heading."""
    return HEADING if kind.labels & PROSE else kind.labels


def _kind_inside(node: Element, kind: Unit) -> Unit:
    if not kind.labels & PROSE:
        return kind
    if node.tag == "bio":
        return replace(kind, labels=PARAGRAPH | METADATA, back=True)
    if node.tag in SECTIONS:
        title = heading_key(text_of(node.find("title")))
        return replace(
            kind,
            level=(kind.level or 0) + bool(title),
            back=kind.back or bool(BOILERPLATE.match(title)) or node.tag != "sec",
        )
    if node.tag == "fn" and not kind.origin:
        cited = node.xpath("ancestor::article/body//xref[@rid=$id]", id=node.get("id", ""))
        return replace(kind, origin="footnote" if len(cited) else "fn")
    if node.tag == "list-item":
        return replace(kind, labels=one_of(Label.LIST_ITEM))
    if node.tag in ("def-item", "supplementary-material"):
        return replace(kind, labels=PROSE | METADATA if kind.back else PROSE, opens=None)
    if node.tag in ("preformat", "code"):
        return replace(kind, labels=one_of(Label.PARAGRAPH, Label.FIGURE), opens=None)
    return kind
