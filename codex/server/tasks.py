"""What workers do for the endpoints. Workers import this module, so it leaves FastAPI out."""

from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from codex.document import Document
from codex.errors import InputError, UsageError
from codex.export import Format, Original, render
from codex.kg.catalog import open_graph
from codex.library.store import open_library
from codex.library.stored import document_of, pdf_of
from codex.pipeline.api import extract_input
from codex.pipeline.inputs import Content
from codex.pipeline.options import Options
from codex.pipeline.saved import load, original_of


class Packing(NamedTuple):
    format: Format
    zipped: bool = False  # the files that the command line would write, and the figures


def nothing() -> None:
    pass


def packed(document: Document, packing: Packing, original: Original | None = None) -> Content:
    """A document as one file, named after its source."""
    stem = PurePosixPath(document.source.name.replace("\\", "/")).stem or "document"
    if not packing.zipped:
        return Content(packing.format.stream(document, original), stem + packing.format.ending)
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as files:
        pictured = packing.format.illustrated
        for name, data in render(document, [packing.format], stem, original, pictured).items():
            files.writestr(name, data)
    return Content(archive.getvalue(), f"{stem}.zip")


def extract(content: Content, options: Options, packing: Packing) -> Content:
    document = extract_input(content, options)
    original = Original(content.data, options.password) if document.source.pages else None
    return packed(document, packing, original)


def convert(saved: Content, pdf: Content | None, password: str | None, packing: Packing) -> Content:
    document = load(saved)
    return packed(document, packing, original_of(document, pdf, password) if pdf else None)


def link_table(
    content: Content, options: Options, header: bool | None, packing: Packing
) -> Content:
    from codex.pipeline.links import link_file

    return packed(link_file(content, options.graphs, options.linking, header), packing)


def export_paper(
    db: Path | None, paper: int, packing: Packing, password: str | None = None
) -> Content:
    """A paper whose PDF is gone still has its text."""
    original = None
    with open_library(db) as store:
        document = document_of(store, paper)
        if packing.format.illustrated and document.source.pages:
            with suppress(InputError):
                original = Original(pdf_of(store, paper).data, password)
    return packed(document, packing, original)


def count_entities(graphs: Sequence[str]) -> dict[str, int]:
    """A damaged graph, or one of an older format, is left out."""
    counts = {}
    for name in graphs:
        with suppress(UsageError):
            counts[name] = len(open_graph(name))
    return counts
