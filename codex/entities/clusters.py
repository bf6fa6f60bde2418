"""Vectors and clusters of English words, by which a tagger knows words that it never met."""

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from typing import Any, NamedTuple, Self

import numpy as np
from marisa_trie import Trie
from numpy.typing import NDArray

from codex.kg.names import is_acronym
from codex.learn.modelfile import Model, load_model
from codex.resources import shipped

KIND = "clusters/2"
AXES = 128
RARE, UNSEEN = 18, 21
COMMON = 15  # the rarity up to which a word in lower case is an everyday one


class Usage(NamedTuple):
    rarities: list[int]  # for each casing, the binary length of its rank by frequency
    clusters: list[int]  # from coarse to fine; none for an unknown word


class Clusters:
    """For each word in lower case: its rarities, its clusters and its vector.

    A vector is stored as a code for each part of it, which names the nearest of some centres.
    The last row of each table stands for every unknown word.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.words = Trie().map(model.arrays["words"].data)
        self.usages: NDArray[np.uint16] = model.arrays["usages"]
        self.codes: NDArray[np.uint8] = model.arrays["codes"]
        self.centres: NDArray[np.float32] = model.arrays["centres"]  # parts × codes × axes

    @classmethod
    def of_rows(
        cls, words: Sequence[str], usages: NDArray[Any], codes: NDArray[Any], centres: NDArray[Any]
    ) -> Self:
        trie = Trie(sorted(words))
        order = np.argsort([trie[word] for word in words])
        central = (centres**2).sum(axis=2).argmin(axis=1)
        arrays: dict[str, NDArray[Any]] = {
            "words": np.frombuffer(trie.tobytes(), np.uint8),
            "usages": np.vstack([usages[order], [UNSEEN] * usages.shape[1]]).astype(np.uint16),
            "codes": np.vstack([codes[order], central]).astype(np.uint8),
            "centres": centres,
        }
        return cls(Model(KIND, arrays))

    def of(self, word: str) -> Usage:
        row = self.words.get(word.lower())
        numbers = [UNSEEN] * 3 if row is None else self.usages[row].tolist()
        return Usage(numbers[:3], numbers[3:])

    def rows(self, lower_words: Sequence[str]) -> NDArray[np.intp]:
        found = map(self.words.get, lower_words, repeat(-1))
        return np.fromiter(found, np.intp, len(lower_words))

    def vectors(self, rows: NDArray[np.intp], axes: int = AXES) -> NDArray[np.float32]:
        """Their axes of most variance, the largest last."""
        parts, codes, _ = self.centres.shape
        centres = self.centres[:, :, -axes // parts :].reshape(parts * codes, -1)
        numbers = self.codes.take(rows, axis=0) + codes * np.arange(parts)
        chosen: NDArray[np.float32] = centres.take(numbers, axis=0)
        return chosen.swapaxes(1, 2).reshape(len(rows), axes)


@cache
def word_clusters() -> Clusters:
    return Clusters(load_model(shipped("gazetteers", "clusters.npz"), KIND))


def casing(word: str) -> int:
    """0 for `word`, 1 for `Word`, and 2 for any other."""
    return 2 if word[1:] != word[1:].lower() else int(word[0].isupper())


def is_common(word: str) -> bool:
    """Whether a word is an everyday one, which may have its capital by chance."""
    lower, title, _ = word_clusters().of(word).rarities
    return lower <= min(COMMON, title) and not is_acronym(word)


def is_language(word: str) -> bool:
    """Or a people's name, or a country's."""
    clusters = word_clusters()
    return clusters.of(word).clusters[:2] == clusters.of("English").clusters[:2]


def is_coined(word: str) -> bool:
    """Whether a word is too rare to be anything but a name."""
    parts = word.split("-")
    rare = any(min(word_clusters().of(part).rarities) > RARE for part in parts)
    return rare or is_acronym(word)
