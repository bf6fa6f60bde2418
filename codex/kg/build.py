"""Write the store that `codex.kg.store.Graph` reads. An importer only has to make the nodes."""

import json
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from marisa_trie import Trie

from codex.kg.names import name_key
from codex.kg.store import FORMAT_VERSION, HEADER, Standing


@dataclass
class Node:
    id: str
    label: str
    synonyms: list[str] = field(default_factory=list)
    borrowed: list[str] = field(default_factory=list)
    annotated: list[str] = field(default_factory=list)
    edges: list[tuple[str, str]] = field(default_factory=list)  # predicate, object's id
    linkable: bool = True  # False files it under no name, as suits a bare class

    def standings(self) -> dict[str, Standing]:
        """The keys of its names, each with its firmest standing."""
        names = (
            (Standing.BORROWED, self.borrowed),
            (Standing.ANNOTATED, self.annotated),
            (Standing.SYNONYM, self.synonyms),
            (Standing.LABEL, [self.label]),
        )
        keys = {name_key(name): standing for standing, group in names for name in group}
        return {key: standing for key, standing in keys.items() if key and self.linkable}


def write_graph(nodes: Sequence[Node], folder: Path, sources: Sequence[str] = ()) -> None:
    """Write a graph, replacing the one in `folder` only when the new one is whole.

    Edges to identifiers that are no node's are left out.
    """
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as scratch:
        new = Path(scratch, "graph")
        new.mkdir()
        _write(nodes, new, sources)
        if (folder / HEADER).exists():
            shutil.rmtree(folder)
        new.rename(folder)


def _write(nodes: Sequence[Node], folder: Path, sources: Sequence[str]) -> None:
    ids = _write_trie((node.id for node in nodes), folder / "ids.marisa")
    nodes = sorted(nodes, key=lambda node: ids[node.id])
    labels = _write_trie((node.label for node in nodes), folder / "labels.marisa")
    _write_array([labels[node.label] for node in nodes], folder / "label.npy")

    standings = [node.standings() for node in nodes]
    names = _write_trie((key for keys in standings for key in keys), folder / "names.marisa")
    senses = [
        (names[key], entity, standing)
        for entity, keys in enumerate(standings)
        for key, standing in keys.items()
    ]
    _write_rows(senses, len(names), folder / "sense", ("entity", "standing"))

    predicates = sorted({predicate for node in nodes for predicate, _ in node.edges})
    numbers = {predicate: number for number, predicate in enumerate(predicates)}
    edges = [
        (entity, numbers[predicate], ids[target])
        for entity, node in enumerate(nodes)
        for predicate, target in node.edges
        if target in ids
    ]
    _write_rows(edges, len(nodes), folder / "edge", ("predicate", "object"))

    header = {"format": FORMAT_VERSION, "predicates": predicates, "sources": list(sources)}
    (folder / HEADER).write_bytes(json.dumps(header, indent=2).encode() + b"\n")


def _write_trie(keys: Iterable[str], path: Path) -> Trie:
    trie = Trie(sorted(set(keys)))
    trie.save(str(path))
    return trie


def _write_rows(
    rows: Sequence[tuple[int, int, int]], owners: int, stem: Path, columns: tuple[str, str]
) -> None:
    """Distinct rows grouped by their first number, and where each group starts."""
    table = np.array(sorted(set(rows)), dtype=np.int64).reshape(-1, 3)
    starts = np.searchsorted(table[:, 0], np.arange(owners + 1))
    for name, values in zip(("start", *columns), (starts, table[:, 1], table[:, 2]), strict=True):
        _write_array(values.tolist(), stem.with_name(f"{stem.name}_{name}.npy"))


def _write_array(values: list[int], path: Path) -> None:
    np.save(path, np.array(values, dtype=np.min_scalar_type(max(values, default=0))))
