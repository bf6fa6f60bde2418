"""A graph's embeddings on disk: one byte a number, in one mapped file for each embedding."""

import os
import re
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from codex.errors import UsageError
from codex.kg.arrays import Ints
from codex.kg.embedding import Floats, edge_table, hold_out, link_prediction, train
from codex.kg.recipe import Recipe
from codex.kg.store import Graph
from codex.writing import draft_of

FOLDER = "vectors"
STEPS = 40  # in a standard deviation, so that few numbers pass the 127 steps of a byte
NAME = re.compile(r"[\w-]{1,64}")


class Vectors:
    """Scaled so that two entities picked at random are about 1 apart, whatever made them."""

    def __init__(self, path: Path) -> None:
        try:
            records = np.asarray(np.load(path, mmap_mode="r"))
            self._entities, self._vectors = records["entity"], records["vector"]
        except (OSError, EOFError, ValueError, IndexError) as error:
            raise UsageError(f"{path} is damaged", "run `codex kg embed` again") from error
        self._unit = np.float32(1 / (STEPS * np.sqrt(2 * self._vectors.shape[1])))

    def of(self, entities: Sequence[int]) -> Floats:
        """One row an entity, which is NaN where it has no vector."""
        numbers = self._entities
        # Not searchsorted, which would first copy the whole strided column.
        rows = [bisect_left(numbers, entity, hi=len(numbers) - 1) for entity in entities]
        vectors: Floats = self._vectors[rows] * self._unit
        vectors[numbers[rows] != entities] = np.nan
        return vectors


def embeddings(graph: Graph) -> list[str]:
    """The names of its embeddings, the newest first."""
    paths = sorted((graph.folder / FOLDER).glob("*.npy"), key=os.path.getmtime, reverse=True)
    return [path.stem for path in paths]


def open_vectors(graph: Graph, name: str | None = None) -> Vectors | None:
    """The named embedding, or else the newest if there is one."""
    names = embeddings(graph)
    if name and name not in names:
        raise UsageError(
            f"the graph {graph.name} has no embedding named {name!r}",
            f"choose from {', '.join(names)}" if names else "make one with `codex kg embed`",
        )
    return Vectors(graph.folder / FOLDER / f"{name or names[0]}.npy") if names else None


def save_vectors(graph: Graph, name: str, entities: Ints, vectors: Floats) -> None:
    """`entities` are distinct and in order."""
    if not NAME.fullmatch(name):
        raise UsageError(f"{name!r} is no name for an embedding", "use letters, digits and -")
    centred = vectors - vectors.mean(axis=0)
    centred *= STEPS / (centred.std() or 1)
    records = np.zeros(len(entities), [("entity", "<u4"), ("vector", "i1", vectors.shape[1:])])
    records["entity"], records["vector"] = entities, centred.round(out=centred).clip(-127, 127)
    with draft_of(graph.folder / FOLDER / f"{name}.npy") as draft, draft.open("wb") as file:
        np.save(file, records)


def embed(graph: Graph, recipe: Recipe, only: Sequence[int] | None = None) -> dict[str, float]:
    """Train and save an embedding, for all entities with an edge or `only` some of them.

    Gives the scores of link prediction, if the graph has edges to spare for it.
    """
    if not graph.counts["edges"]:
        raise UsageError(f"the graph {graph.name} has no edges", "import vectors with --from")
    edges, tests = hold_out(edge_table(graph), recipe.seed)
    model = train(edges, len(graph), recipe)
    [entities] = np.nonzero(np.bincount(edges[:, ::2].ravel()))
    if only is not None:
        entities = np.intersect1d(entities, only)
    save_vectors(graph, recipe.family, entities, model.entities[entities])
    return link_prediction(model, tests, edges) if len(tests) else {}
