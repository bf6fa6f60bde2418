"""The linking stage: open the graphs that the options name, and link a document to them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from codex.document import Document
from codex.kg.catalog import open_graph
from codex.kg.store import Graph
from codex.linking.document import link_document, mentions_of
from codex.linking.settings import Linking
from codex.linking.tables import link_table
from codex.linking.tables.grid import name_of
from codex.linking.target import Target, target_of
from codex.pipeline.inputs import Content, Readable, read_input
from codex.pipeline.limits import collecting_seldom
from codex.pipeline.sheets import read_sheets
from codex.resources import LIVE


def add_links(document: Document, graphs: Sequence[str], linking: Linking) -> None:
    with ExitStack() as stack:
        link_document(document, list(targets_for(document, graphs, linking, stack)), linking)


def link_file(
    source: Readable | Content, graphs: Sequence[str], linking: Linking, header: bool | None = None
) -> Document:
    """A CSV, TSV or XLSX file as a document with linked tables."""
    content = read_input(source)
    document = read_sheets(content.data, content.name, header)
    with collecting_seldom(), ExitStack() as stack:
        targets = list(targets_for(document, graphs, linking, stack))
        for table in document.tables:
            link_table(table, targets, linking)
    return document


def targets_for(
    document: Document, graphs: Sequence[str], linking: Linking, stack: ExitStack
) -> Iterator[Target]:
    for name in dict.fromkeys(graphs):
        if name != LIVE:
            yield target_of(open_graph(name), linking)
        elif graph := _live_graph(document, stack):
            yield target_of(graph, linking)


def _live_graph(document: Document, stack: ExitStack) -> Graph | None:
    from codex.kg.build import write_graph
    from codex.kg.wikidata import nodes_for

    cells = (cell for table in document.tables for cell in table.cells if not cell.header)
    names = [mention.name for mention in mentions_of(document)]
    if not (nodes := list(nodes_for([*names, *filter(None, map(name_of, cells))]))):
        return None
    folder = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
    write_graph(nodes, folder)
    return Graph(folder, LIVE)
