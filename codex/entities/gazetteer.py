"""Lists of known names, and finding them in a sentence."""

from collections.abc import Iterable, Mapping
from functools import cache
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


class Gazetteer:
    """Keys, each with a set of classes."""

    def __init__(self, model: Model) -> None:
        self._model = model
        # The trie reads from this buffer without keeping it alive.
        self._buffer = model.arrays["keys"].tobytes()
        self._keys = Trie().map(self._buffer)
        self._set_of_key = model.arrays["sets"].data
        self._sets = [frozenset(classes) for classes in model.metadata["sets"]]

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

    def matches(self, sentence: Sentence) -> list[Match]:
        """The leftmost longest names, which do not overlap."""
        line, starts, stops = _key_line(sentence)
        prefixes, found, free = self._keys.prefixes, [], 0
        for first, start in starts.items():
            if first < free:
                continue
            keys = prefixes(line[start : start + MAX_NAME_LENGTH])
            while keys and start + len(keys[-1]) not in stops:
                keys.pop()
            stop = stops[start + len(keys[-1])] if keys else first + 1
            word = sentence.words[first]
            if stop == first + 1 and not word.islower() and is_acronym(word):
                keys = [f"{acronym_key(word)} "]
            if keys and (classes := self.classes(keys[-1][:-1])):
                found.append(Match(first, stop, classes))
                free = stop
        return found


@cache
def known_names() -> Gazetteer:
    return Gazetteer.load(shipped("gazetteers", "names.npz"))


def classes_of(name: str) -> frozenset[str]:
    return known_names().classes(name_key(name))


def is_listed(name: str, entity_type: str) -> bool:
    """Whether any vocabulary has the name under a type, and not only MeSH's descriptors."""
    return any(found.partition(".")[0] == entity_type for found in classes_of(name))


def _key_line(sentence: Sentence) -> tuple[str, dict[int, int], dict[int, int]]:
    """A sentence's keys in one string, each word's offset in it, and the word after each offset."""
    words, gaps = sentence.words, [*sentence.gaps, " "]
    line, starts, stops = "", {}, {}
    for position, key in enumerate(map(word_key, words)):
        if not key:
            if words[position] not in JOINERS and (gaps[position] or gaps[position + 1]):
                line += "|"
        elif key != "s" or gaps[position] or not position or words[position - 1] not in "'’":
            starts[position] = len(line)
            line += key + " "
            stops[len(line)] = position + 1
    return line, starts, stops
