"""Find the words that a misspelt one may stand for, in time that does not grow with the graph.

A slip leaves the start or the end of a word alone, so the right word is near it in a sorted list
of the words, or in one of the words spelt backwards.
"""

from collections.abc import Iterable
from mmap import ACCESS_READ, mmap
from pathlib import Path

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

MIN_LENGTH = 3
WINDOW = 1500  # bytes read on each side of a word's place
LETTERS_PER_SLIP = 3
MAX_SLIPS = 3
MAX_SUGGESTIONS = 12
FILES = ("spelling_forwards.txt", "spelling_backwards.txt")


def write_spellings(words: Iterable[str], folder: Path) -> None:
    kept = [word for word in words if len(word) >= MIN_LENGTH and word.isalpha()]
    for name, spelt in zip(FILES, (kept, [word[::-1] for word in kept]), strict=True):
        (folder / name).write_bytes("\n".join(["", *sorted(spelt), ""]).encode())


class Spellings:
    def __init__(self, folder: Path) -> None:
        self._forwards, self._backwards = (_map(folder / name) for name in FILES)

    def suggestions(self, word: str) -> dict[str, int]:
        """The nearest other words, each with its edit distance."""
        slips = min(MAX_SLIPS, len(word) // LETTERS_PER_SLIP)
        if not (slips and word.isalpha()):
            return {}
        found = _near(self._forwards, word, slips)
        found += [(d, other[::-1]) for d, other in _near(self._backwards, word[::-1], slips)]
        nearest = sorted({pair for pair in found if pair[0]})[:MAX_SUGGESTIONS]
        return {other: distance for distance, other in nearest}


def _map(path: Path) -> mmap:
    with path.open("rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)


def _near(lines: mmap, word: str, slips: int) -> list[tuple[int, str]]:
    wanted = word.encode()
    low, high = 0, len(lines)
    while high - low > WINDOW // 8:
        middle = (low + high) // 2
        start = lines.find(b"\n", middle) + 1
        if lines[start : start + len(wanted)] < wanted:
            low = middle
        else:
            high = middle
    window = lines[max(0, low - WINDOW) : high + WINDOW].decode(errors="ignore").split("\n")[1:-1]
    found = extract(word, window, scorer=OSA.distance, score_cutoff=slips, limit=MAX_SUGGESTIONS)
    return [(int(distance), other) for other, distance, _ in found]
