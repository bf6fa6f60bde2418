"""Lists of known names, and finding them in a sentence."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from marisa_trie import Trie
from numpy.typing import NDArray

from codex.entities.tokens import Sentence
from codex.kg.names import acronym_key, is_acronym, name_key, word_key
from codex.learn.modelfile import Model, load_model, save_model
from codex.resources import shipped

KIND = "gazetteer/1"
MAX_NAME_LENGTH = 80
# A name runs across punctuation as in 2,4-dinitrophenol. Beside a space, only across these.
JOINERS = frozenset("-‐‑'’")


class Match(NamedTuple):
    first: int
    stop: int
    classes: frozenset[str]


class KeyLine(NamedTuple):
    """A sentence as gazetteers search it."""

    words: list[str]
    keys: list[str]
    text: str  # the keys in one string
    starts: dict[int, int]  # each word's offset in it
    stops: dict[int, int]  # the word after each offset


class Gazetteer:
    """Keys, each with a set of classes."""

    def __init__(self, model: Model) -> None:
        self._model = model
        # The trie reads from this buffer without keeping it alive.
        self._buffer = model.arrays["keys"].tobytes()
        self._keys = Trie().map(self._buffer)
        self._set_of_key = model.arrays["sets"].data
        self._sets = [frozenset(classes) for classes in model.metadata["sets"]]
        self._opening = lru_cache(maxsize=2**17)(self._look_up)

    @classmethod
    def of_keys(cls, classes: Mapping[str, Iterable[str]]) -> Self:
        # The closing space makes a key a prefix of a sentence only where a word ends.
        keys = Trie(sorted(f"{key} " for key in classes if key))
        sets = [tuple(sorted(classes[keys.restore_key(row)[:-1]])) for row in range(len(keys))]
        numbers = {found: number for number, found in enumerate(sorted(set(sets)))}
        arrays: dict[str, NDArray[Any]] = {
            "keys": np.frombuffer(keys.tobytes(), dtype=np.uint8),
            "sets": np.array([numbers[found] for found in sets], dtype=np.uint16),
        }
        return cls(Model(KIND, arrays, {"sets": list(numbers)}))

    @classmethod
    def of_names(cls, names: Iterable[tuple[str, str]]) -> Self:
        """From pairs of a name and one of its classes."""
        classes: dict[str, set[str]] = {}
        for name, name_class in names:
            if len(key := name_key(name)) < MAX_NAME_LENGTH:
                classes.setdefault(key, set()).add(name_class)
        return cls.of_keys(classes)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(load_model(path, KIND))

    def save(self, path: Path) -> None:
        save_model(self._model, path)

    def classes(self, key: str) -> frozenset[str]:
        row = self._keys.get(f"{key} ")
        return frozenset() if row is None else self._sets[self._set_of_key[row]]

    def matches(self, line: KeyLine) -> list[Match]:
        """The leftmost longest names, which do not overlap."""
        words, _, text, starts, stops = line
        found, free = [], 0
        for first, opening in enumerate(map(self._opening, words)):
            if not opening or first < free or first not in starts:
                continue
            classes, goes_on = opening
            start, stop = starts[first], first + 1
            if goes_on:
                names = self._keys.prefixes(text[start : start + MAX_NAME_LENGTH])
                while names and start + len(names[-1]) not in stops:
                    names.pop()
                if names and stops[start + len(names[-1])] > stop:
                    stop, classes = stops[start + len(names[-1])], self.classes(names[-1][:-1])
            if classes:
                found.append(Match(first, stop, classes))
                free = stop
        return found

    def _look_up(self, word: str) -> tuple[frozenset[str], bool] | None:
        """The classes of a word by itself and whether a longer name starts with it, if either."""
        key = word_key(word)
        longer = any(name != f"{key} " for name in self._keys.iterkeys(f"{key} "))
        classes = self.classes(acronym_key(word) if is_acronym(word) else key)
        return (classes, longer) if classes or longer else None


@cache
def known_names() -> Gazetteer:
    return Gazetteer.load(shipped("gazetteers", "names.npz"))


def classes_of(name: str) -> frozenset[str]:
    return known_names().classes(name_key(name))


def is_listed(name: str, entity_type: str) -> bool:
    """Whether any vocabulary has the name under a type, and not only MeSH's descriptors."""
    return any(found.partition(".")[0] == entity_type for found in classes_of(name))


def key_line(sentence: Sentence) -> KeyLine:
    words, gaps = sentence.words, [*sentence.gaps, " "]
    keys = list(map(word_key, words))
    text, starts, stops = "", {}, {}
    for position, key in enumerate(keys):
        if not key:
            if words[position] not in JOINERS and (gaps[position] or gaps[position + 1]):
                text += "|"
        elif key != "s" or gaps[position] or not position or words[position - 1] not in "'’":
            starts[position] = len(text)
            text += key + " "
            stops[len(text)] = position + 1
    return KeyLine(words, keys, text, starts, stops)
