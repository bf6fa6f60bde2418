"""A knowledge graph on disk. Opening maps its files, so it is instant and workers share the memory.

Entities are known by their number in one graph. A folder holds:

    graph.json               format version, predicates, sources
    ids.marisa               identifier <-> entity
    labels.marisa, label.npy the distinct labels, and each entity's
    names.marisa             name key <-> name number
    sense_*.npy              for each name, the entities that bear it and their standing
    edge_*.npy               for each entity, the predicates and objects of its edges
"""

import json
from collections.abc import Iterator
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np
from marisa_trie import Trie

from codex.document import Concept
from codex.errors import UsageError

FORMAT_VERSION = 1
HEADER = "graph.json"
TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
BROADER = "http://www.w3.org/2004/02/skos/core#broader"
TYPE_PREFIX = "urn:codex:type:"
"""With an entity type such as `disease`, the identifier of the class of its entities."""


class Standing(IntEnum):
    """How firmly a name belongs to an entity."""

    BORROWED = 0  # from another vocabulary that cross-refers to the entity
    ANNOTATED = 1  # what the annotators of a corpus linked to the entity
    SYNONYM = 2
    LABEL = 3


class Sense(NamedTuple):
    entity: int
    standing: Standing


class Graph:
    def __init__(self, folder: Path) -> None:
        try:
            header = json.loads((folder / HEADER).read_bytes())
            if header["format"] != FORMAT_VERSION:
                raise UsageError(
                    f"the graph in {folder} has format {header['format']}, not {FORMAT_VERSION}",
                    "build it again with this version",
                )
            self.predicates: list[str] = header["predicates"]
            self._ids, self._labels, self._names = (
                Trie().mmap(str(folder / f"{name}.marisa")) for name in ("ids", "labels", "names")
            )
            self._label = _mapped(folder / "label.npy")
            self._sense_start, self._sense_entity, self._sense_standing = (
                _mapped(folder / f"sense_{name}.npy") for name in ("start", "entity", "standing")
            )
            self._edge_start, self._edge_predicate, self._edge_object = (
                _mapped(folder / f"edge_{name}.npy") for name in ("start", "predicate", "object")
            )
        except (OSError, EOFError, KeyError, ValueError, RuntimeError) as error:
            raise UsageError(f"the graph in {folder} is damaged", "build it again") from error

    def __len__(self) -> int:
        return len(self._ids)

    def entity(self, identifier: str) -> int | None:
        entity: int | None = self._ids.get(identifier)
        return entity

    def concept(self, entity: int) -> Concept:
        label = self._labels.restore_key(self._label[entity])
        return Concept(id=self._ids.restore_key(entity), label=label)

    def senses(self, key: str) -> list[Sense]:
        """The entities that bear a name, given its `name_key`."""
        name = self._names.get(key)
        if name is None:
            return []
        return [
            Sense(self._sense_entity[row], Standing(self._sense_standing[row]))
            for row in range(self._sense_start[name], self._sense_start[name + 1])
        ]

    def keys(self, prefix: str) -> Iterator[str]:
        """The name keys that start with a prefix."""
        keys: Iterator[str] = self._names.iterkeys(prefix)
        return keys

    def objects(self, entity: int, predicate: str) -> list[int]:
        return [
            self._edge_object[row]
            for row in range(self._edge_start[entity], self._edge_start[entity + 1])
            if self.predicates[self._edge_predicate[row]] == predicate
        ]

    def entity_types(self, entity: int) -> set[str]:
        """Which of this product's entity types the graph gives an entity. It may give none."""
        classes = map(self._ids.restore_key, self.objects(entity, TYPE))
        return {iri.removeprefix(TYPE_PREFIX) for iri in classes if iri.startswith(TYPE_PREFIX)}


def _mapped(path: Path) -> memoryview:
    """As a memoryview, which gives single items several times faster than an array."""
    return memoryview(np.load(path, mmap_mode="r"))
