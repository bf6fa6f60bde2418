"""Write the store that `codex.kg.store.Graph` reads, from a stream of nodes."""

import json
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import normalize

import numpy as np
from marisa_trie import Trie

from codex.errors import InputError, UsageError
from codex.kg.arrays import (
    Ints,
    Rows,
    distinct_rows,
    mapped_trie,
    write_array,
    write_rows,
    write_trie,
)
from codex.kg.index import write_index
from codex.kg.names import name_key
from codex.kg.nodes import Annotated, Node
from codex.kg.store import FORMAT_VERSION, HEADER, Standing, closure
from codex.kg.terms import OBO, SUBCLASS, TYPE, label_from, local_name

QUALIFIER = re.compile(r"(?<=\S) \([^()]+\)$")  # Mercury (planet)
MAX_NAME_LENGTH = 300
MAX_VALUE_LENGTH = 1000


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """A new folder, which takes the place of `folder` only if the block ends well."""
    if any(folder.glob("*")) and not (folder / HEADER).exists():
        raise UsageError(f"{folder} holds something else than a graph", "choose another place")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        yield new
        try:
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)


def write_graph(
    nodes: Iterable[Node],
    folder: Path,
    sources: Sequence[str] = (),
    documents: Iterable[Annotated] = (),
) -> None:
    """Write a graph into a new or empty folder."""
    builder = Builder()
    for node in nodes:
        builder.add(node)
    for document in documents:
        builder.annotate(document)
    folder.mkdir(parents=True, exist_ok=True)
    builder.write(folder, sources)


def _numbering() -> defaultdict[str, int]:
    return defaultdict(count().__next__)


class Builder:
    """Holds each distinct string once, and every statement as three numbers."""

    def __init__(self) -> None:
        self.ids, self.predicates, self.keys, self.values = (_numbering() for _ in range(4))
        self.senses, self.edges, self.facts, self.uses = (array("I") for _ in range(4))
        self.labels: dict[int, str] = {}
        self.spare_labels: dict[int, str] = {}
        self.fame: dict[int, int] = {}
        self.unlinkable: set[int] = set()
        self.texts: list[str] = []

    def add(self, node: Node) -> None:
        entity = self.ids[node.id]
        if label := " ".join(normalize("NFC", node.label).split()):
            first = self.labels.setdefault(entity, label)
            self._name(entity, label, Standing.LABEL if label == first else Standing.SYNONYM)
            if label.endswith(")"):
                self._name(entity, QUALIFIER.sub("", label), Standing.SYNONYM)
        elif spare := next(iter(node.synonyms), node.foreign):
            self.spare_labels.setdefault(entity, spare)
        for name in node.synonyms:
            self._name(entity, name, Standing.SYNONYM)
        for name in node.borrowed:
            self._name(entity, name, Standing.BORROWED)
        for predicate, target in node.edges:
            self.edges.extend((entity, self.predicates[predicate], self.ids[target]))
        for predicate, value in node.facts:
            number = self.values[value[:MAX_VALUE_LENGTH]]
            self.facts.extend((entity, self.predicates[predicate], number))
        if node.fame:
            self.fame[entity] = node.fame
        if not node.linkable:
            self.unlinkable.add(entity)

    def annotate(self, document: Annotated) -> None:
        """An identifier may be the graph's in a short form. Links to others are passed over."""
        for name, given in document.links:
            forms = (given, local_name(given), OBO + given.replace(":", "_"))
            identifier = next((form for form in forms if form in self.ids), None)
            if identifier and (key := name_key(name)) and len(name) <= MAX_NAME_LENGTH:
                self._name(self.ids[identifier], name, Standing.ANNOTATED)
                self.uses.extend((self.keys[key], self.ids[identifier], len(self.texts)))
        self.texts.append(document.text)

    def _name(self, entity: int, name: str, standing: Standing) -> None:
        if len(name) <= MAX_NAME_LENGTH and (key := name_key(normalize("NFC", name))):
            self.senses.extend((self.keys[key], entity, standing))

    def write(self, folder: Path, sources: Sequence[str]) -> None:
        self.unlinkable.update(self.ids[name] for name in self.predicates if name in self.ids)
        for entity in self.spare_labels.keys() - self.labels.keys():
            self.labels[entity] = self.spare_labels[entity]
            self._name(entity, self.labels[entity], Standing.LABEL)
        if not self.labels.keys() - self.unlinkable:  # so its identifiers must speak for it
            for identifier, entity in self.ids.items():
                self._name(entity, label_from(identifier), Standing.LABEL)
        if self.unlinkable.issuperset(self.senses[1::3]):
            raise InputError("there is no entity to link to", "check that the files hold the graph")
        _, entities = _write_strings(self.ids, folder / "ids")
        self._write_labels(folder, entities)
        names, name_numbers = _write_strings(self.keys, folder / "names")
        self._write_senses(folder, entities, name_numbers)
        write_index(names, Rows(folder / "named", "name"), folder)
        self._write_statements(folder, entities)
        self._write_documents(folder, entities, name_numbers)
        counts = {
            "entities": len(entities),
            "names": len(names),
            "edges": len(self.edges) // 3,
            "facts": len(self.facts) // 3,
            "documents": len(self.texts),
        }
        header = {
            "format": FORMAT_VERSION,
            "counts": counts,
            "sources": list(sources),
            "predicates": list(self.predicates),
        }
        (folder / HEADER).write_bytes(json.dumps(header, indent=2).encode() + b"\n")

    def _write_labels(self, folder: Path, entities: Ints) -> None:
        texts = [self.labels.get(number) or label_from(id) for id, number in self.ids.items()]
        _, numbers = _write_strings(texts, folder / "labels")
        write_array(numbers[entities.argsort()], folder / "label")

    def _write_senses(self, folder: Path, entities: Ints, names: Ints) -> None:
        rows = _columns(self.senses)
        key, owner, standing = rows[:, ~np.isin(rows[1], list(self.unlinkable))]
        name, entity, standing = distinct_rows(names[key], entities[owner], standing)
        firmest = np.append((name[1:] != name[:-1]) | (entity[1:] != entity[:-1]), True)
        name, entity, standing = name[firmest], entity[firmest], standing[firmest]
        write_rows(folder / "sense", len(names), name, entity=entity, standing=standing)
        write_rows(folder / "named", len(entities), entity, name=name)

    def _write_statements(self, folder: Path, entities: Ints) -> None:
        size = len(entities)
        subject, predicate, target = _columns(self.edges)
        subject, predicate, target = distinct_rows(entities[subject], predicate, entities[target])
        write_rows(folder / "edge", size, subject, predicate=predicate, object=target)
        write_rows(folder / "role", size, target, predicate=predicate)
        degree = np.bincount(target, minlength=size)
        degree[entities[list(self.fame)]] += np.fromiter(self.fame.values(), np.int64)
        write_array(degree, folder / "degree")
        typed, below = (predicate == self.predicates.get(name) for name in (TYPE, SUBCLASS))
        members = _members(size, target[typed | below], subject[below], target[below])
        write_array(members, folder / "members")
        _, values = _write_strings(self.values, folder / "values")
        subject, predicate, value = _columns(self.facts)
        write_rows(
            folder / "fact", size, entities[subject], predicate=predicate, value=values[value]
        )

    def _write_documents(self, folder: Path, entities: Ints, names: Ints) -> None:
        key, owner, document = _columns(self.uses)
        entity = entities[owner]
        write_rows(folder / "use", len(names), names[key], entity=entity, document=document)
        write_rows(folder / "seen", len(entities), entity, document=document)
        write_rows(folder / "text_links", len(self.texts), document, entity=entity)
        words = mapped_trie(folder / "words")
        pairs = [
            (number, words[word])
            for number, text in enumerate(self.texts)
            for word in set(name_key(text).split())
            if word in words
        ]
        document, word = np.array(pairs, dtype=np.uint32).reshape(-1, 2).T
        write_rows(folder / "text_words", len(self.texts), document, word=word)


def _columns(rows: "array[int]") -> Ints:
    return np.asarray(rows).reshape(-1, 3).T


def _write_strings(strings: Iterable[str], stem: Path) -> tuple[Trie, Ints]:
    """A trie, and the number that it gives each of the strings."""
    trie = write_trie(strings, stem)
    return trie, np.fromiter(map(trie.key_id, strings), np.uint32)


def _members(size: int, kinds: Ints, children: Ints, parents: Ints) -> Ints:
    """How many of `kinds` are each class or below it."""
    above: defaultdict[int, list[int]] = defaultdict(list)
    for child, parent in zip(children.tolist(), parents.tolist(), strict=True):
        above[child].append(parent)
    members = np.zeros(size, dtype=np.int64)
    for kind, instances in Counter(kinds.tolist()).items():
        members[list(closure(kind, above.__getitem__))] += instances
    return members
