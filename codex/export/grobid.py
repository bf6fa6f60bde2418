"""The parts and variants of TEI that GROBID's endpoints return."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

from lxml import etree

from codex.document import Document, Reference
from codex.entities.tokens import sentence_bounds
from codex.export import Pictures
from codex.export.bibliography import bibtex_entry, bibtex_fields, citation_key, latex
from codex.export.markup import Content, Element, element, xml_text
from codex.export.tei import tei_of


@dataclass(frozen=True, kw_only=True)
class Extras:
    """What GROBID leaves out unless it is asked."""

    raw_citations: bool = False
    raw_affiliations: bool = False
    sentences: bool = False
    coordinates: Collection[str] = ()  # the names of elements


def whole_tei(document: Document, extras: Extras) -> str:
    return xml_text(_tree(document, extras))


def references_tei(document: Document, extras: Extras) -> str:
    """With an empty header, since readers take every `biblStruct` for a reference."""
    root = _tree(document, extras)
    root[0].clear()
    return xml_text(root)


def citation_tei(document: Document, extras: Extras) -> str:
    """The first reference as a bare element, with no namespace."""
    entry = next(_tree(document, extras).iterfind(".//listBibl/biblStruct"))
    entry.attrib.clear()
    return etree.tostring(entry, encoding="unicode", pretty_print=True)


def header_bibtex(document: Document) -> str:
    metadata = document.metadata
    work = Reference.model_validate({**metadata.model_dump(), "raw": ""})
    fields = bibtex_fields(work)
    fields |= {
        "abstract": latex(metadata.abstract),
        "keywords": latex(", ".join(metadata.keywords)),
    }
    return bibtex_entry("article" if work.journal else "misc", citation_key(work) or "-1", fields)


def _tree(document: Document, extras: Extras) -> Element:
    root = tei_of(document, Pictures(None, {}))
    wanted = {"raw_reference": extras.raw_citations, "raw_affiliation": extras.raw_affiliations}
    for note in root.findall(".//note[@type]"):
        if not wanted.get(note.attrib["type"], True) and (parent := note.getparent()) is not None:
            parent.remove(note)
    for node in root.iterfind(".//*[@coords]"):
        if node.tag not in extras.coordinates:
            del node.attrib["coords"]
    for paragraph in root.findall(".//p") if extras.sentences else ():
        sentences = [element("s", parts) for parts in _sentences(paragraph)]
        paragraph.text, paragraph[:] = "", sentences
    return root


def _sentences(paragraph: Element) -> Iterator[list[Content]]:
    """The text and the `ref` elements of each sentence. None ends inside a `ref`."""
    breaks = sentence_bounds("".join(paragraph.itertext()))[1:-1]
    sentence: list[Content] = []
    start = 0
    for ref in (None, *paragraph):
        text = (paragraph.text if ref is None else ref.tail) or ""
        if ref is not None:
            ref.tail = None
            sentence.append(ref)
            start += len(ref.text or "")
        inside = breaks[bisect_right(breaks, start) : bisect_right(breaks, start + len(text))]
        for first, last in pairwise([start, *inside]):
            yield [*sentence, text[first - start : last - start].rstrip()]
            sentence = []
        sentence.append(text[inside[-1] - start :] if inside else text)
        start += len(text)
    yield sentence
