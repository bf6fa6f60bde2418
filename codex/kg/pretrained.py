"""Vectors that another program trained: PyTorch-BigGraph's TSV, word2vec's text, or NumPy's."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from codex.errors import InputError, UsageError
from codex.kg.formats import open_packed, reading
from codex.kg.store import Graph
from codex.kg.terms import local_name
from codex.kg.vectors import save_vectors


def import_vectors(graph: Graph, name: str, path: Path, ids: Path | None = None) -> int:
    """Gives the number of entities that got one. The end of an identifier will do for it."""
    short: dict[str, int | None] = {}
    for number in range(len(graph)):
        end = local_name(graph.identifier(number))
        short[end] = None if end in short else number
    rows = _numpy_rows(path, ids) if path.suffix == ".npy" else _text_rows(path)
    found: dict[int, Any] = {}
    with reading(path):
        for line, identifier, numbers in rows:
            bare = identifier.strip("<>")
            entity = graph.entity(bare)
            if (entity := short.get(bare) if entity is None else entity) is not None:
                found[entity] = _vector(numbers, line, len(next(iter(found.values()), ())))
    if not found:
        raise InputError(f"{path} names no entity of {graph.name}", "use the graph's identifiers")
    entities = sorted(found)
    save_vectors(graph, name, np.array(entities), np.stack([found[entity] for entity in entities]))
    return len(found)


def _vector(numbers: Any, line: int, length: int) -> Any:
    try:
        vector = np.array(numbers.split() if isinstance(numbers, bytes) else numbers, np.float32)
        if not (len(vector) and np.isfinite(vector).all()) or length not in (0, len(vector)):
            raise ValueError(vector)
    except ValueError as error:
        raise InputError(f"line {line} is no vector like the others", "correct it") from error
    return vector


def _text_rows(path: Path) -> Iterator[tuple[int, str, bytes]]:
    with open_packed(path) as file:
        for number, line in enumerate(file, 1):
            counts = number == 1 and len(line.split()) == 2  # word2vec's header
            if not counts:
                identifier, _, numbers = line.partition(b"\t" if b"\t" in line else b" ")
                yield number, identifier.decode("utf-8-sig", "replace"), numbers


def _numpy_rows(path: Path, ids: Path | None) -> Iterable[tuple[int, str, Any]]:
    if ids is None:
        raise UsageError(f"{path} does not name its entities", "list them in a file, with --ids")
    try:
        vectors = np.load(path, mmap_mode="r")
        names = ids.read_text(encoding="utf-8-sig").splitlines()
    except (ValueError, EOFError) as error:
        raise InputError(f"{path} or {ids} cannot be read", "give an array and UTF-8") from error
    if vectors.ndim != 2 or len(vectors) != len(names):
        raise InputError(f"{path} does not have a row for each line of {ids}", "check the two")
    if np.iscomplexobj(vectors):
        vectors = np.hstack([vectors.real, vectors.imag])
    return zip(range(1, len(names) + 1), map(str.strip, names), vectors, strict=True)
