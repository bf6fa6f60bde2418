"""Links from mentions and table cells to knowledge graphs."""

from collections import defaultdict
from collections.abc import Sequence

from codex.document import Document, Entity
from codex.kg.store import Graph
from codex.linking.cells import link_cells
from codex.linking.mentions import link_mentions


def link_document(document: Document, graphs: Sequence[Graph]) -> None:
    """Fill the `link` of entities and cells, and the `type` of columns."""
    link_mentions(document.entities, graphs)
    by_passage: defaultdict[str, list[Entity]] = defaultdict(list)
    for entity in document.entities:
        by_passage[entity.passage].append(entity)
    for table in document.tables:
        link_cells(table, by_passage, graphs)
