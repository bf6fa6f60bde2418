"""The features of many words at once, as hashes."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from codex.entities.clusters import UNSEEN, word_clusters
from codex.entities.tokens import plain
from codex.learn.crf import Numbers

MAX_LETTERS = 20  # of a longer word, the middle is left out
GRAM, PREFIXES, SUFFIXES, SHAPE_LETTERS = 4, (2, 3, 4, 5), (1, 2, 4, 5), 6
BITS = 20
PRIME = np.uint32(0x9E3779B1)
SHAPES = np.arange(256, dtype=np.uint32)
for _first, _last in ("AZ", "az", "09"):
    SHAPES[ord(_first) : ord(_last) + 1] = ord(_first)


class Words:
    def __init__(self, words: Iterable[str]) -> None:
        self.plain = list(map(plain, words))
        self._lower = list(map(str.lower, self.plain))
        self.rows = word_clusters().rows(self._lower)
        usages = word_clusters().usages[self.rows]
        self._rarities, self._clusters = usages[:, :3].T, usages[:, 3:].T
        self._letters, self._lengths = _letters(self._lower)
        self._shapes = SHAPES.take(_letters(self.plain)[0], mode="clip")
        capitals = self._shapes == ord("A")
        self._casing = np.where(capitals[1:].any(axis=0), 2, capitals[0])

    def spelling(self) -> Numbers:
        letters, lengths = self._letters, self._lengths
        runs = [letters[1 + at : at - GRAM] for at in range(GRAM)]
        return _table(
            _hash("shape", *self._shapes[:SHAPE_LETTERS]),
            *(_hash("<", *letters[:size]) * (lengths > size) for size in PREFIXES),
            *(self._ending(size) * (lengths > size) for size in SUFFIXES),
            _hash("run", *runs) * (letters[1 + GRAM :] > 0),
        )

    def outline(self) -> Numbers:
        """What neighbours see of the spelling too: a shape without repeats, and the end."""
        shapes = self._shapes
        shape = _hash("outline", shapes[0])
        for before, now in pairwise(shapes):
            shape = np.where((now != before) & (now > 0), _mixed(shape, now), shape)
        usual = np.where((self._casing > 0) & (self.rows >= 0), self._rarities.argmin(axis=0), 3)
        return _table(_hash("usual", shape, usual), self._ending(3))

    def meaning(self) -> Numbers:
        """Clusters and rarity; and whether a capital is that of a name or of an everyday word."""
        rarities, capital = self._rarities, self._casing > 0
        return _table(
            _hash("c1", self._clusters[1]),
            _hash("c3", self._clusters[3]),
            _hash("rarity", self._casing, rarities.min(axis=0)),
            _hash("lower", UNSEEN + rarities[0] - rarities[1:].min(axis=0)) * capital,
            _hash("capital", self._clusters[1]) * capital,
        )

    def kind(self) -> Numbers:
        """The part of the meaning that neighbours see too."""
        return _table(_hash("c0", self._clusters[0]), _hash("c2", self._clusters[2]))

    def _ending(self, size: int) -> NDArray[np.uint32]:
        places = np.maximum(self._lengths - 1 - np.arange(size)[:, None], 0)
        return _hash(">", *np.take_along_axis(self._letters, places, axis=0))


def _letters(words: Sequence[str]) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """Places × words, with zeros after each word; and their lengths."""
    half = MAX_LETTERS // 2
    cut = [word if len(word) <= MAX_LETTERS else word[:half] + word[-half:] for word in words]
    short = np.array(cut, f"U{MAX_LETTERS}")
    letters = short.view(np.uint32).reshape(-1, MAX_LETTERS).T.copy()
    return letters, np.strings.str_len(short)


def _hash(name: str, *parts: NDArray[Any]) -> NDArray[np.uint32]:
    total = np.full(parts[0].shape, crc32(name.encode()), dtype=np.uint32)
    for part in parts:
        total = _mixed(total, part)
    return total


def _mixed(total: NDArray[np.uint32], part: NDArray[Any]) -> NDArray[np.uint32]:
    mixed: NDArray[np.uint32] = (total ^ total >> 15 ^ part.astype(np.uint32, copy=False)) * PRIME
    return mixed


def _table(*hashes: NDArray[np.uint32]) -> Numbers:
    numbers = np.vstack(hashes) >> np.uint32(32 - BITS)
    distinct, slots = np.unique(numbers, return_inverse=True)
    return Numbers(distinct, slots.reshape(numbers.shape))
