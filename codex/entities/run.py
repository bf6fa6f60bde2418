"""Many sentences as one run of numbered tokens, so that work is done once a word or on arrays."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from codex.entities.tokens import Sentence
from codex.kg.names import word_key
from codex.learn.chain import Indices, places_apart

MARGIN = 2  # blank tokens around each sentence, so that no tagger sees into the next
BLANK = -1


class Run:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        every = list(chain.from_iterable(sentence.words for sentence in sentences))
        numbers = dict(zip(dict.fromkeys(every), count()))
        self.words = list(numbers)  # each distinct one
        self.keys = list(map(word_key, self.words))
        self.lengths = np.array([len(sentence.words) for sentence in sentences], dtype=np.intp)
        places, size = places_apart(self.lengths, MARGIN)
        self.starts: Indices = places[self.lengths.cumsum() - self.lengths]
        self.tokens: Indices = np.full(size, BLANK)  # the number of the word at each place
        self.tokens[places] = np.fromiter(map(numbers.__getitem__, every), np.intp, len(every))
        self.spaced = np.ones(size, dtype=np.bool_)  # whether a space comes before it
        gaps = chain.from_iterable(sentence.gaps for sentence in sentences)
        self.spaced[places] = np.fromiter(gaps, np.bool_, len(every))
        self.spaced[self.starts] = True

    def spread(self, values: Iterable[Any], dtype: DTypeLike, blank: Any = 0) -> NDArray[Any]:
        """From a value for each distinct word, one for each place."""
        return np.fromiter(chain(values, [blank]), dtype, len(self.words) + 1)[self.tokens]

    def where(self, test: Callable[[str], object]) -> NDArray[np.bool_]:
        return self.spread(map(test, self.words), np.bool_)

    def count(self, marked: NDArray[np.bool_]) -> Indices:
        """The number of marked places in each sentence."""
        counts: Indices = np.add.reduceat(marked, self.starts, dtype=np.intp)
        return counts

    def sentence_at(self, places: Indices) -> Indices:
        return self.starts.searchsorted(places, "right") - 1
