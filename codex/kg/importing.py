"""Import files as one of the user's graphs."""

from collections.abc import Sequence
from pathlib import Path

from codex.kg.build import replacing, write_graph
from codex.kg.catalog import open_graph, own_folder
from codex.kg.formats import read_nodes, reader_for
from codex.kg.nodes import Annotated
from codex.kg.recipe import Recipe
from codex.kg.store import Graph
from codex.kg.vectors import embed


def import_graph(
    name: str,
    files: Sequence[Path],
    documents: Sequence[Annotated] = (),
    language: str = "en",
    embedded: bool = True,
) -> Graph:
    """A graph of that name stays whole until the new one is, embedding and all."""
    for path in files:  # refuse the last file before reading the first
        reader_for(path)
    with replacing(own_folder(name)) as folder:
        nodes = (node for path in files for node in read_nodes(path, language))
        write_graph(nodes, folder, [path.name for path in files], documents)
        if embedded and Graph(folder).counts["edges"]:
            embed(Graph(folder), Recipe())
    return open_graph(name)
