"""How much of what was found agrees with the truth."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from rapidfuzz.distance import Levenshtein

Found = TypeVar("Found")
Truth = TypeVar("Truth")
Key = TypeVar("Key", bound=Hashable)

WORD = re.compile(r"[^\W\d_]+|\d+")


def words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def alike(a: str, b: str, least: float = 0.9) -> bool:
    return Levenshtein.normalized_similarity(a, b) >= least


def dice(shared: int, found: int, true: int) -> float:
    """F1, from the size of the overlap and of each side."""
    return 2 * shared / (found + true) if shared else 0.0


def count_pairs(
    found: Sequence[Found], truths: Sequence[Truth], agree: Callable[[Found, Truth], bool]
) -> int:
    """Each truth in turn takes the first find that agrees with it and is still free."""
    free = dict(enumerate(found))
    for truth in truths:
        free.pop(next((i for i, item in free.items() if agree(item, truth)), -1), None)
    return len(found) - len(free)


def paired_f1(
    found: Sequence[Found], truths: Sequence[Truth], agree: Callable[[Found, Truth], bool]
) -> float:
    return dice(count_pairs(found, truths, agree), len(found), len(truths))


def bag_f1(found: Counter[Key], true: Counter[Key]) -> float:
    return dice((found & true).total(), found.total(), true.total())
