"""Lists of known names, and finding them in a sentence."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self
from zlib import crc32

import numpy as np
from marisa_trie import Trie
from numpy.typing import NDArray

from codex.entities.run import Run
from codex.kg.names import acronym_key, is_acronym, name_key, word_key
from codex.learn.modelfile import Model, load_model, save_model
from codex.resources import shipped

KIND = "gazetteer/2"
MAX_NAME_LENGTH = 80
# A name runs across punctuation as in 2,4-dinitrophenol. Beside a space, only across these.
APOSTROPHES = frozenset("'’")
JOINERS = APOSTROPHES | frozenset("-‐‑")
BYTES_A_PAIR = 2  # so that about one in sixteen other pairs of words is searched for in vain


class Match(NamedTuple):
    first: int
    stop: int
    classes: frozenset[str]


class KeyLine:
    """A run as gazetteers search it: the keys of its words in one string, with `|` for a break."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.alone = list(map(_key_alone, run.words))  # as a name of one word
        worded = run.spread(run.keys, np.bool_)
        is_s = run.spread(map("s".__eq__, run.keys), np.bool_) & ~run.spaced
        worded &= ~(is_s & np.roll(run.where(APOSTROPHES.__contains__), 1))
        breaks = ~(worded | run.where(JOINERS.__contains__))
        breaks &= ~is_s & (run.spaced | np.roll(run.spaced, -1))
        pieces = np.array([*(f"{key} " for key in run.keys), "|", ""], dtype=object)
        chosen = np.where(worded, run.tokens, breaks * -1 - 1)
        self.text = "".join(pieces[chosen].tolist())
        sizes = np.fromiter(map(len, pieces), np.intp, len(pieces))[chosen]
        self.offsets: list[int] = [0, *sizes.cumsum().tolist()]
        self.worded = np.flatnonzero(worded)
        # The key of `IL6` has two words, so its pair is not known by the next token.
        self.several = run.spread((" " in key for key in run.keys), np.bool_)[self.worded]
        hashes = run.spread(map(_opening_hash, run.keys), np.uint32)[self.worded]
        self.pairs = _pair_hash(hashes, np.roll(hashes, -1))


class Gazetteer:
    """Keys, each with a set of classes."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._keys = Trie().map(model.arrays["keys"].data)
        self._set_of_key = model.arrays["sets"].data
        self._sets = [frozenset(classes) for classes in model.metadata["sets"]]
        self._pairs = model.arrays["pairs"]
        self._of_word = lru_cache(maxsize=2**17)(self.classes)

    @classmethod
    def of_keys(cls, classes: Mapping[str, Iterable[str]]) -> Self:
        # The closing space makes a key a prefix of a sentence only where a word ends.
        keys = Trie(sorted(f"{key} " for key in classes if key))
        sets = [tuple(sorted(classes[keys.restore_key(row)[:-1]])) for row in range(len(keys))]
        numbers = {found: number for number, found in enumerate(sorted(set(sets)))}
        arrays: dict[str, NDArray[Any]] = {
            "keys": np.frombuffer(keys.tobytes(), dtype=np.uint8),
            "sets": np.array([numbers[found] for found in sets], dtype=np.uint16),
            "pairs": _pair_bits(classes),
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
        save_model(self._model, path, packed=False)

    def classes(self, key: str) -> frozenset[str]:
        row = self._keys.get(f"{key} ")
        return frozenset() if row is None else self._sets[self._set_of_key[row]]

    def matches(self, line: KeyLine) -> list[list[Match]]:
        """For each sentence, the leftmost longest names, which do not overlap."""
        run, of_word = line.run, list(map(self._of_word, line.alone))
        byte, bit = _bit(line.pairs, len(self._pairs))
        goes_on = line.several | (self._pairs[byte] & bit > 0)
        opens = goes_on | run.spread(of_word, np.bool_)[line.worded]
        places = line.worded[opens]
        numbers = run.sentence_at(places)
        columns = places, run.tokens[places], goes_on[opens], numbers, run.starts[numbers]
        found: list[list[Match]] = [[] for _ in run.sentences]
        free = 0
        for first, word, longer, number, start in zip(*(c.tolist() for c in columns), strict=True):
            if first >= free:
                stop, classes = (longer and self._longest(line, first)) or (
                    first + 1,
                    of_word[word],
                )
                if classes:
                    found[number].append(Match(first - start, stop - start, classes))
                    free = stop
        return found

    def _longest(self, line: KeyLine, first: int) -> tuple[int, frozenset[str]] | None:
        """Where the longest name of several tokens stops, and its classes."""
        start = line.offsets[first]
        for name in reversed(self._keys.prefixes(line.text[start : start + MAX_NAME_LENGTH])):
            stop = bisect_left(line.offsets, start + len(name), first)
            if line.offsets[stop] == start + len(name) and stop > first + 1:
                return stop, self.classes(name[:-1])
        return None


@cache
def known_names() -> Gazetteer:
    return Gazetteer.load(shipped("gazetteers", "names.npz"))


def classes_of(name: str) -> frozenset[str]:
    return known_names().classes(name_key(name))


def is_listed(name: str, entity_type: str) -> bool:
    """Whether any vocabulary has the name under a type, and not only MeSH's descriptors."""
    return any(found.partition(".")[0] == entity_type for found in classes_of(name))


@lru_cache(maxsize=2**17)
def _key_alone(word: str) -> str:
    return acronym_key(word) if is_acronym(word) else word_key(word)


@lru_cache(maxsize=2**17)
def _opening_hash(key: str) -> int:
    return crc32(key.partition(" ")[0].strip("|").encode())


def _pair_hash(first: NDArray[np.uint32], second: NDArray[np.uint32]) -> NDArray[np.uint32]:
    return first * np.uint32(31) + second


def _pair_bits(keys: Iterable[str]) -> NDArray[np.uint8]:
    """A bit for the first two words of each key, which spares most words a search of the trie."""
    pairs = {tuple(words[:2]) for key in keys if len(words := key.split()) > 1}
    hashes = np.array([list(map(_opening_hash, pair)) for pair in pairs], np.uint32).reshape(-1, 2)
    bits = np.zeros(BYTES_A_PAIR * len(pairs) + 1, dtype=np.uint8)
    np.bitwise_or.at(bits, *_bit(_pair_hash(*hashes.T), len(bits)))
    return bits


def _bit(hashes: NDArray[np.uint32], size: int) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
    return (hashes >> 3) % np.uint32(size), (1 << (hashes & 7)).astype(np.uint8)
