"""A knowledge graph on disk. Opening maps its files, so it is instant and workers share the memory.

Entities are known by their number in one graph, and predicates by theirs. A folder holds:

    graph.json                format version, predicates, sources, counts
    ids.marisa                identifier <-> entity
    labels.marisa, label.npy  the distinct labels, and each entity's
    names.marisa, sense_*     name keys, and for each the entities that bear it
    named_*                   for each entity, its names
    word*, spelling_*, kin_*  the index that finds similar names
    edge_*, fact_*            for each entity, its edges to entities and to `values.marisa`
    role_*, degree.npy        the predicates and the number of the edges that point at it
    members.npy               for each class, its instances and those of its subclasses
    use_*, seen_*, text_*     annotated documents
    vectors/                  embeddings
"""

import json
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from codex.document import Concept
from codex.errors import UsageError
from codex.kg.arrays import Rows, mapped, mapped_trie
from codex.kg.index import NameIndex
from codex.kg.terms import DESCRIPTION, SUBCLASS, TYPE, TYPE_PREFIX, label_from

FORMAT_VERSION = 2
HEADER = "graph.json"


class Standing(IntEnum):
    """How firmly a name belongs to an entity."""

    BORROWED = 0  # a related term, or another vocabulary's name
    ANNOTATED = 1  # what the annotators of a corpus linked to the entity
    SYNONYM = 2  # also a label without its qualifier
    LABEL = 3


class Sense(NamedTuple):
    entity: int
    standing: int


class Graph:
    def __init__(self, folder: Path, name: str | None = None) -> None:
        self.folder, self.name = folder, name or folder.name
        try:
            self._open(folder)
        except (OSError, EOFError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise UsageError(f"the graph in {folder} is damaged", "add it again") from error
        self._numbers = {predicate: number for number, predicate in enumerate(self.predicates)}
        # A graph of everything has a class for the things that have no definite type.
        self.is_general = self.entity(TYPE_PREFIX + "topic") is not None
        self.ancestors = lru_cache(2**16)(self._ancestors)
        self._type_names = {
            entity: iri.removeprefix(TYPE_PREFIX) for iri, entity in self._ids.items(TYPE_PREFIX)
        }

    def _open(self, folder: Path) -> None:
        header = json.loads((folder / HEADER).read_bytes())
        if header["format"] != FORMAT_VERSION:
            raise UsageError(
                f"the graph in {folder} has format {header['format']}, not {FORMAT_VERSION}",
                "add it again with this version",
            )
        self.predicates: list[str] = header["predicates"]
        self.sources: list[str] = header["sources"]
        self.counts: dict[str, int] = header["counts"]
        self._ids, self._labels, self._names, self._values = (
            mapped_trie(folder / name) for name in ("ids", "labels", "names", "values")
        )
        self._label, self.degree, self.members = (
            mapped(folder / name).data for name in ("label", "degree", "members")
        )
        self._senses = Rows(folder / "sense", "entity", "standing")
        self._named = Rows(folder / "named", "name")
        self._facts = Rows(folder / "fact", "predicate", "value")
        self._uses = Rows(folder / "use", "entity", "document")
        self.edges = Rows(folder / "edge", "predicate", "object")
        self.roles = Rows(folder / "role", "predicate")
        self.seen_in = Rows(folder / "seen", "document")
        self.document_entities = Rows(folder / "text_links", "entity")
        self.document_words = Rows(folder / "text_words", "word")
        self.index = NameIndex(folder, self._names)

    def __len__(self) -> int:
        return len(self._ids)

    def entity(self, identifier: str) -> int | None:
        entity: int | None = self._ids.get(identifier)
        return entity

    def identifier(self, entity: int) -> str:
        identifier: str = self._ids.restore_key(entity)
        return identifier

    def label(self, entity: int) -> str:
        label: str = self._labels.restore_key(self._label[entity])
        return label

    def concept(self, entity: int) -> Concept:
        return Concept(id=self.identifier(entity), label=self.label(entity))

    def predicate(self, identifier: str) -> int | None:
        return self._numbers.get(identifier)

    def predicate_concept(self, predicate: int) -> Concept:
        identifier = self.predicates[predicate]
        entity = self.entity(identifier)
        label = label_from(identifier) if entity is None else self.label(entity)
        return Concept(id=identifier, label=label)

    def senses(self, key: str) -> list[Sense]:
        """The entities that bear a name, given its `name_key`."""
        name = self._names.get(key)
        return [] if name is None else list(map(Sense._make, self._senses.pairs(name)))

    def names(self, entity: int) -> list[str]:
        """The keys of an entity's names."""
        return list(map(self._names.restore_key, self._named.values(entity)))

    def namesakes(self) -> list[int]:
        """The entities that share a name with another."""
        shared = (name for name in range(len(self._senses)) if self._senses.count(name) > 1)
        return sorted({entity for name in shared for entity in self._senses.values(name)})

    def uses(self, key: str) -> list[tuple[int, int]]:
        """The entity and the document, wherever an annotated document links a name."""
        name = self._names.get(key)
        return [] if name is None else list(self._uses.pairs(name))

    def keys(self, prefix: str) -> Iterator[str]:
        """The name keys that start with a prefix."""
        keys: Iterator[str] = self._names.iterkeys(prefix)
        return keys

    def objects(self, entity: int, predicate: str) -> list[int]:
        wanted = self._numbers.get(predicate)
        return [target for number, target in self.edges.pairs(entity) if number == wanted]

    def facts(self, entity: int) -> list[tuple[int, str]]:
        """The predicate and text of each of its literal values."""
        restore = self._values.restore_key
        return [(predicate, restore(value)) for predicate, value in self._facts.pairs(entity)]

    def description(self, entity: int) -> str | None:
        wanted = self._numbers.get(DESCRIPTION)
        return next((text for number, text in self.facts(entity) if number == wanted), None)

    def _ancestors(self, entity: int) -> frozenset[int]:
        """A class and all above it."""
        return closure(entity, lambda kind: self.objects(kind, SUBCLASS))

    def direct_types(self, entity: int) -> list[int]:
        """A term of an ontology has no type, and its parents stand in."""
        return self.objects(entity, TYPE) or self.objects(entity, SUBCLASS)

    def types(self, entity: int) -> frozenset[int]:
        direct = self.direct_types(entity)
        if len(direct) == 1:
            return self.ancestors(direct[0])
        return frozenset().union(*map(self.ancestors, direct))

    def entity_types(self, entity: int) -> set[str]:
        """Which of this product's entity types the graph gives an entity. It may give none."""
        names = self._type_names
        return {names[kind] for kind in self.objects(entity, TYPE) if kind in names}


def closure(start: int, step: Callable[[int], list[int]]) -> frozenset[int]:
    """All that repeated steps reach, and the start. Real hierarchies have cycles."""
    found, waiting = {start}, [start]
    while waiting:
        fresh = set(step(waiting.pop())) - found
        found |= fresh
        waiting += fresh
    return frozenset(found)
