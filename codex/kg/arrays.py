"""The three kinds of file that a graph is made of: arrays, grouped rows and tries."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from marisa_trie import Trie
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.integer[Any]]


def write_array(values: ArrayLike, stem: Path) -> None:
    """Whole numbers from 0 up, in the narrowest type that holds them."""
    array = np.asarray(values)
    narrowest = np.min_scalar_type(int(array.max(initial=0)))
    np.save(stem.with_suffix(".npy"), array.astype(narrowest))


def mapped(stem: Path) -> NDArray[Any]:
    return np.asarray(np.load(stem.with_suffix(".npy"), mmap_mode="r"))


def write_trie(keys: Iterable[str], stem: Path) -> Trie:
    trie = Trie(keys)
    trie.save(str(stem.with_suffix(".marisa")))
    return trie


def mapped_trie(stem: Path) -> Trie:
    return Trie().mmap(str(stem.with_suffix(".marisa")))


def distinct_rows(*columns: Ints) -> list[Ints]:
    """The rows of a table, each once, in order."""
    order = np.lexsort(columns[::-1])
    ordered = [column[order] for column in columns]
    fresh = np.ones(len(order), dtype=bool)
    fresh[1:] = np.any([column[1:] != column[:-1] for column in ordered], axis=0)
    return [column[fresh] for column in ordered]


def write_rows(stem: Path, owners: int, owner: Ints, **columns: Ints) -> None:
    """Distinct rows, grouped by their owner, and where each group starts."""
    owner, *values = distinct_rows(owner, *columns.values())
    starts = np.searchsorted(owner, np.arange(owners + 1))
    for name, array in zip(("start", *columns), (starts, *values), strict=True):
        write_array(array, stem.with_name(f"{stem.name}_{name}"))


class Rows:
    """Reads what `write_rows` wrote."""

    def __init__(self, stem: Path, *columns: str) -> None:
        self.starts, *self.columns = (
            mapped(stem.with_name(f"{stem.name}_{name}")) for name in ("start", *columns)
        )
        # A memoryview gives single items and short slices several times faster than an array.
        self._starts, *self._columns = (array.data for array in (self.starts, *self.columns))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def count(self, owner: int) -> int:
        return self._starts[owner + 1] - self._starts[owner]

    def values(self, owner: int, column: int = 0) -> list[int]:
        return self._columns[column][self._starts[owner] : self._starts[owner + 1]].tolist()

    def pairs(self, owner: int) -> Iterable[tuple[int, int]]:
        rows = slice(self._starts[owner], self._starts[owner + 1])
        return zip(self._columns[0][rows], self._columns[1][rows], strict=True)

    def array(self, owner: int) -> Ints:
        return self.columns[0][self._starts[owner] : self._starts[owner + 1]]

    def owners(self) -> Ints:
        """The owner of every row."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))
