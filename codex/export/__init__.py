"""The output formats. Each is one module, imported when first used, and one line of `FORMATS`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from codex.errors import UsageError

if TYPE_CHECKING:
    from codex.document import Document


class Original(NamedTuple):
    """The PDF that a document came from, for outputs that show its pages."""

    data: bytes
    password: str | None = None


class Pictures(NamedTuple):
    """What an illustrated format may show."""

    original: Original | None
    figure_files: dict[str, str]  # figure id -> the name of its PNG, beside the output


@dataclass(frozen=True)
class Format:
    """An output format.

    Its writer takes a document, and `Pictures` too if `illustrated`. It returns text or bytes;
    if `several`, a text for each file, keyed by what goes between the stem and the ending.
    """

    name: str
    ending: str
    writer: str  # "module.function" in this package
    summary: str
    illustrated: bool = False
    several: bool = False
    binary: bool = False

    def files(self, document: Document, stem: str, pictures: Pictures) -> dict[str, bytes]:
        """The name and content of each file."""
        write = _load(self.writer)
        written = write(document, pictures) if self.illustrated else write(document)
        return {
            stem + part + self.ending: content if self.binary else content.encode()
            for part, content in (written if self.several else {"": written}).items()
        }

    def stream(self, document: Document, original: Original | None = None) -> bytes:
        """The whole output in one piece; several files come with an empty line between them."""
        return b"\r\n".join(self.files(document, "", Pictures(original, {})).values())


FORMATS = {
    entry.name: entry
    for entry in (
        Format("json", ".json", "native.to_json", "the whole result"),
        Format("md", ".md", "markdown.to_markdown", "Markdown", illustrated=True),
        Format("txt", ".txt", "plain.to_text", "plain text"),
        Format("jats", ".jats.xml", "jats.to_jats", "JATS XML", illustrated=True),
        Format("tei", ".tei.xml", "tei.to_tei", "TEI, as GROBID writes it", illustrated=True),
        Format("bioc", ".bioc.xml", "bioc.to_bioc", "BioC XML, with entities"),
        Format("bibtex", ".bib", "bibliography.to_bibtex", "the references, as BibTeX"),
        Format("csl", ".csl.json", "bibliography.to_csl", "the references, as CSL-JSON"),
        Format("ris", ".ris", "bibliography.to_ris", "the references, as RIS"),
        Format("csv", ".csv", "delimited.to_csv", "a file for each table", several=True),
        Format("xlsx", ".xlsx", "workbook.to_xlsx", "a sheet for each table", binary=True),
        Format("ttl", ".ttl", "turtle.to_turtle", "RDF, as Turtle"),
        Format("html", ".html", "report.to_html", "the result beside its pages", illustrated=True),
        Format("chunks", ".jsonl", "chunks.to_chunks", "pieces for retrieval, as JSON Lines"),
    )
}


def render(
    document: Document,
    formats: Iterable[Format],
    stem: str | None,
    original: Original | None = None,
    images: bool = False,
) -> dict[str, bytes]:
    """The name and content of each file, with a PNG for each figure of `original` if `images`.

    Without a stem there are no files: each format comes in one piece, under its own name.
    """
    if stem is None:
        return {output.name: output.stream(document, original) for output in formats}
    files: dict[str, bytes] = {}
    pictures = Pictures(original, {})
    if images and original:
        for position, figure in enumerate(document.figures):
            name = pictures.figure_files[figure.id] = f"{stem}.f{position}.png"
            files[name] = _load("images.figure_image")(original, figure)
    for output in formats:
        files |= output.files(document, stem, pictures)
    return files


def _load(name: str) -> Any:
    module, function = name.split(".")
    return getattr(import_module(f"{__name__}.{module}"), function)


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise UsageError(f"there is no format {name!r}", f"choose from {', '.join(FORMATS)}")
    return FORMATS[name]


def format_of(file_name: str) -> Format | None:
    """The format that a file name asks for. The longest ending wins: `.csl.json` over `.json`."""
    fitting = [entry for entry in FORMATS.values() if file_name.lower().endswith(entry.ending)]
    return max(fitting, key=lambda entry: len(entry.ending), default=None)
