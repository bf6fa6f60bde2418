"""The stages, in the order that they run."""

from hashlib import sha256

from codex.article import read_article
from codex.document import Document, Source, Table
from codex.layout import lay_out
from codex.layout.types import Layout
from codex.pdf import read_pdf
from codex.pdf.displayed import as_displayed
from codex.pipeline.options import Options
from codex.pipeline.plain_text import read_plain_text
from codex.pipeline.unreadable import unreadable_notices
from codex.tables import find_tables, table_notices


def extract(data: bytes, name: str, options: Options) -> Document:
    """A PDF's bytes as a document, or a text file's when the name ends in .txt."""
    source = Source(name=name, sha256=sha256(data).hexdigest())
    if name.lower().endswith(".txt"):
        document = read_plain_text(data, source)
    else:
        document = read_structure(data, source, options)
    if not options.structure_only:
        add_knowledge(document, options)
    return document


def read_structure(data: bytes, source: Source, options: Options) -> Document:
    pages, password, reader = options.page_numbers(), options.password, options.reader
    layout = lay_out(
        read_pdf(data, pages=pages, password=password, reader=reader), options.labeller
    )
    return find_structure(layout, source, options, data)


def find_structure(layout: Layout, source: Source, options: Options, data: bytes = b"") -> Document:
    """Only Camelot needs `data`, the file that the PDF was read from."""
    tables = read_tables(layout, data, options)
    source = source.model_copy(update={"pages": layout.pdf.page_count})
    document = read_article(layout, source, tables)
    document.warnings += unreadable_notices(document.blocks) + table_notices(tables)
    return document


def read_tables(layout: Layout, data: bytes, options: Options) -> list[Table]:
    plain = as_displayed(data, options.password) if options.tables == "camelot" else b""
    return find_tables(layout, options.tables, plain)


def add_knowledge(document: Document, options: Options) -> None:
    from codex.entities import find_entities
    from codex.pipeline.links import add_links
    from codex.relations import find_relations
    from codex.relations.results import find_results

    document.entities = find_entities(document, options.models, options.gazetteers, options.domain)
    add_links(document, options.graphs, options.linking)
    document.relations = find_relations(document, options.models)
    document.results = find_results(document)
