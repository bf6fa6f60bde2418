"""What workers do for GROBID's endpoints. An empty text means that there is no content."""

from collections.abc import Sequence
from typing import Literal

from codex.document import Document, Reference, Source
from codex.export.bibliography import to_bibtex
from codex.export.grobid import Extras, citation_tei, header_bibtex, references_tei, whole_tei
from codex.pipeline.api import extract_input
from codex.pipeline.inputs import UNNAMED, Content
from codex.pipeline.options import Options

Part = Literal["fulltext", "header", "references"]


def process_pdf(data: bytes, options: Options, part: Part, extras: Extras, bibtex: bool) -> str:
    document = extract_input(Content(data, UNNAMED), options)
    if part == "references":
        cited = Document(source=document.source, references=document.references)
        return _references(cited, extras, bibtex)
    if part == "header":
        document = Document(source=document.source, metadata=document.metadata)
        if bibtex:
            return header_bibtex(document)
    return whole_tei(document, extras)


def process_citations(texts: Sequence[str], alone: bool, extras: Extras, bibtex: bool) -> str:
    """A blank line keeps its place, so that a client can pair each result with its input."""
    from codex.article.references import parse_references

    entries = [" ".join(text.split()) for text in texts]
    if not any(entries):
        return ""
    parsed = iter(parse_references(list(filter(None, entries))))
    references = [next(parsed) if entry else Reference(raw="") for entry in entries]
    document = Document(source=Source(name="", sha256=""), references=references)
    if alone and not bibtex:
        return citation_tei(document, extras)
    return _references(document, extras, bibtex)


def _references(document: Document, extras: Extras, bibtex: bool) -> str:
    if not document.references:
        return ""
    return to_bibtex(document) if bibtex else references_tei(document, extras)
