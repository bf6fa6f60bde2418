"""An index from words to names, which finds a name despite typos, word order and missing words."""

import re
from array import array
from collections.abc import Iterator
from functools import lru_cache
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np
from marisa_trie import Trie

from codex.kg.arrays import Ints, Rows, mapped, mapped_trie, write_array, write_rows, write_trie
from codex.kg.kin import FULL_STRENGTH, write_kin
from codex.kg.names import NUMBERS, word_key
from codex.kg.spelling import Spellings, write_spellings

MAX_POOL = 1500  # names weighed for one query, unless its rarest word alone has more
MAX_RAREST = 20_000
MAX_WORDS = 16
RARE = 2  # a word in no more names than this may itself be a slip
NAME_SHARE = 0.4  # words that the query lacks cost less than words that the name lacks
WEIGHT_STEP = 0.25
MIN_PART = 3
REPEATED = re.compile(r"([a-z])\1+")  # by a key that stuck
# Endings that make a word of another kind: hemorrhage and hemorrhagic, pain and painful.
ENDINGS = ("", "e", "y", "a", "ia", "is", "ic", "al", "ous", "ive", "ion", "ian", "ism", "ity")
ENDING = re.compile(rf"(?<=[a-z]{{4}})(?:ical|ful|ness|ing|ed|{'|'.join(ENDINGS)})$")
DERIVED = 0.75  # what such a word is worth
SAME_NUMBER = 0.95  # and 2 for `ii` or `second`
SMOOTHING = 1000  # or every word of a small graph would seem common


class Similar(NamedTuple):
    key: str
    of_query: float  # the share of the query's words, weighed by rarity, that the name has
    of_name: float


class Term(NamedTuple):
    """A word of a query."""

    weight: float
    names: Ints  # sorted
    gains: "np.ndarray[tuple[int], np.dtype[np.float64]] | float"  # for each of those names


def write_index(names: Trie, named: Rows, folder: Path) -> None:
    """`named` has the names of each entity."""
    numbers: dict[str, int] = {}
    word_column, name_column = array("I"), array("I")
    for key, name in names.iteritems():
        for word in set(key.lower().split()):
            word_column.append(numbers.setdefault(word, len(numbers)))
            name_column.append(name)
    words = write_trie(numbers, folder / "words")
    word = np.fromiter(map(words.key_id, numbers), np.uint32, len(numbers))[word_column]
    write_rows(folder / "word", len(words), word, name=np.asarray(name_column))
    rarity = np.log((len(names) + SMOOTHING) / np.bincount(word)[word])
    weights = np.bincount(name_column, rarity, len(names)) / WEIGHT_STEP
    write_array(weights.round().clip(1, 255), folder / "name_weight")
    write_spellings(numbers, folder)
    write_kin(names, named, words, np.bincount(word), folder)


class NameIndex:
    def __init__(self, folder: Path, names: Trie) -> None:
        self._names = names
        self._total = len(names) + SMOOTHING
        self.words = mapped_trie(folder / "words")
        self._postings = Rows(folder / "word", "name")
        self._kin = Rows(folder / "kin", "word", "strength")
        self._weights = mapped(folder / "name_weight")
        self._spellings = Spellings(folder)
        self._term = lru_cache(2**14)(self._read_term)
        self.kin = lru_cache(2**14)(self._read_kin)
        self.rarity = lru_cache(2**16)(self._rarity)

    def frequency(self, word: str) -> int:
        """How many names have a word."""
        number = self.words.get(word)
        return 0 if number is None else self._postings.count(number)

    def _rarity(self, word: str) -> float:
        """Its inverse document frequency."""
        return log(self._total / max(1, self.frequency(word)))

    def _read_kin(self, word: str) -> dict[str, float]:
        """The graph's other words that may stand for one, each with its worth up to 1."""
        kin = {}
        if NUMBERS.get(word, "") in self.words:
            kin[NUMBERS[word]] = SAME_NUMBER
        if (stem := ENDING.sub("", word, count=1)) != word:
            forms = (stem + ending for ending in ENDINGS)
            kin |= {form: DERIVED for form in forms if form != word and form in self.words}
        if (number := self.words.get(word)) is not None:
            for other, strength in self._kin.pairs(number):
                form = self.words.restore_key(other)
                kin[form] = max(kin.get(form, 0), strength / FULL_STRENGTH)
        return kin

    def similar(self, key: str, limit: int) -> list[Similar]:
        """The names that share most with a key, the best first."""
        words = list(dict.fromkeys(self._parted(key.lower().split()[:MAX_WORDS])))
        terms = [self._term(word, len(words) == 1) for word in words]
        total = sum(term.weight for term in terms)
        known = sorted((term for term in terms if len(term.names)), key=lambda t: len(t.names))
        if not known:
            return []
        pool = _pool(known)
        shared = np.zeros(len(pool))
        for _, names, gains in known:
            places = names[:-1].searchsorted(pool)
            shared += (names[places] == pool) * (
                gains if isinstance(gains, float) else gains[places]
            )
        weights = self._weights[pool] * WEIGHT_STEP
        best = (-shared / (total + NAME_SHARE * weights)).argsort(kind="stable")[:limit]
        return [
            Similar(self._names.restore_key(name), min(1.0, part / total), min(1.0, part / weight))
            for name, part, weight in zip(
                pool[best].tolist(), shared[best].tolist(), weights[best].tolist(), strict=True
            )
        ]

    def with_word(self, word: str) -> Iterator[str]:
        """The keys that hold a rare word, or another that it may stand for."""
        names = self._term(word, False).names
        return map(self._names.restore_key, names.tolist() if len(names) <= MAX_POOL else ())

    def _parted(self, words: list[str]) -> Iterator[str]:
        """The words, with a space put back where one is missing."""
        for word in words:
            if word in self.words or len(self._term(word, False).names):
                yield word
                continue
            heads = (head for head in self.words.prefixes(word)[::-1] if len(head) >= MIN_PART)
            parts = ((head, word[len(head) :]) for head in heads)
            yield from next(
                (pair for pair in parts if len(pair[1]) >= MIN_PART and pair[1] in self.words),
                (word,),
            )

    def _read_term(self, word: str, alone: bool) -> Term:
        frequency = self.frequency(word)
        slips = {word: 0} if frequency else {}
        if alone or frequency <= RARE:
            slips |= self._spellings.suggestions(word)
            # A slip in the last letter hides a plural from the key.
            if len(word) > MIN_PART and (stem := word_key(word[:-1])) in self.words:
                slips[stem] = 1
            if (single := word_key(REPEATED.sub(r"\1", word))) in self.words:
                slips.setdefault(single, 1)
        worth = {other: 1 - distance / len(word) for other, distance in slips.items()}
        for other, strength in self.kin(word).items():
            worth[other] = max(worth.get(other, 0), strength)
        if not worth:
            return Term(self.rarity(word), np.zeros(0, np.uint32), 0.0)
        meant = min(slips, key=lambda other: (slips[other], -self.frequency(other)), default=None)
        weight = self.rarity(meant or max(worth, key=self.frequency))
        best_first = sorted(worth, key=lambda other: -worth[other])
        lists = [self._postings.array(self.words[other]) for other in best_first]
        gains = [weight * worth[other] for other in best_first]
        if len(lists) == 1:
            return Term(weight, lists[0], gains[0])
        lists[1:] = [names[:MAX_POOL] for names in lists[1:]]
        names, first = np.unique(np.concatenate(lists), return_index=True)
        return Term(weight, names, np.repeat(gains, [len(each) for each in lists])[first])


def _pool(terms: list[Term]) -> Ints:
    """The names that have one of the rarest words."""
    lists, size = [terms[0].names[:MAX_RAREST]], len(terms[0].names)
    for term in terms[1:]:
        size += len(term.names)
        if size <= MAX_POOL:
            lists.append(term.names)
    if len(lists) == 1:
        return lists[0]
    names: Ints = np.sort(np.concatenate(lists))  # several times faster than np.unique
    return names[np.concatenate(([True], names[1:] != names[:-1]))]
