"""Clusters of words that occur in like contexts, by which a tagger knows words it never met."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, Self

import numpy as np
from marisa_trie import Trie
from numpy.typing import NDArray

from codex.kg.names import is_acronym
from codex.learn.modelfile import Model, load_model
from codex.resources import shipped

KIND = "clusters/1"
RARE, UNSEEN = 18, 21
COMMON = 15  # the rarity up to which a word in lower case is an everyday one


class Usage(NamedTuple):
    rarities: list[int]  # for each casing, the binary length of its rank by frequency
    clusters: list[int]  # from coarse to fine; none for an unknown word


class Clusters:
    """A row for each word in lower case: its rarities, then its clusters."""

    def __init__(self, model: Model) -> None:
        self.model = model
        # The trie reads from this buffer without keeping it alive.
        self._buffer = model.arrays["words"].tobytes()
        self._words = Trie().map(self._buffer)
        self._rows = model.arrays["rows"]

    @classmethod
    def of_rows(cls, words: Sequence[str], rows: NDArray[Any]) -> Self:
        trie = Trie(sorted(words))
        ordered = rows[np.argsort([trie[word] for word in words])].astype(np.uint16)
        return cls(Model(KIND, {"words": np.frombuffer(trie.tobytes(), np.uint8), "rows": ordered}))

    def of(self, word: str) -> Usage:
        row = self._words.get(word.lower())
        numbers = [UNSEEN] * 3 if row is None else self._rows[row].tolist()
        return Usage(numbers[:3], numbers[3:])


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
