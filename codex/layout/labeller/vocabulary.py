"""Words as numbers. A word that the vocabulary lacks is known by its shape."""

import re
from collections.abc import Sequence

MARKS = ".,;:()[]“”\"'"
LONGEST_SHAPE = 7
MOST_REMEMBERED = 50_000
SHAPES = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ123456789⁰¹²³⁴⁵⁶⁷⁸⁹",
    "a" * 26 + "A" * 26 + "0" * 9 + "¹" * 10,
)
REPEATED = re.compile(r"(?<=a)a+|(?<=AA)A+|(?<=¹)¹+")


def token(word: str) -> str:
    return word.strip(MARKS).lower()


def shape(word: str) -> str:
    """Such as "#Aa0000," for "Smith2019,"."""
    return "#" + REPEATED.sub("", word.translate(SHAPES))[:LONGEST_SHAPE]


class Vocabulary(dict[str, int]):
    """The numbers of words, found as they are asked for. 0 is unknown."""

    def __init__(self, entries: Sequence[str]) -> None:
        super().__init__()
        self._numbers = dict(zip(entries, range(1, len(entries) + 1), strict=True))

    def __missing__(self, word: str) -> int:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        number = self[word] = self._numbers.get(token(word)) or self._numbers.get(shape(word), 0)
        return number
