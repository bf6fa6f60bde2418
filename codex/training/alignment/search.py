"""Finding a line's key among the article's keys, by the votes of its n-grams."""

import itertools
from bisect import bisect_right
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from codex.training.alignment.sheet import Match, Row
from codex.training.alignment.units import Unit

GRAM = 6
COMMONEST = 40  # an n-gram with more occurrences than this has no vote
DRIFT = 24  # characters that print may add or drop within a line
LEAST_SHARE = 0.55
NEARLY_AS_GOOD = 0.9
MOST_OPTIONS = 12
HASH_BASE = np.uint64(1_000_003)


class Stream:
    """The keys of all units, end to end."""

    def __init__(self, units: list[Unit]) -> None:
        self.units = units
        self.text = "".join(unit.key for unit in units)
        self._starts = [unit.start for unit in units]
        grams = _grams(self.text)
        self._order = np.argsort(grams, kind="stable")
        self._grams = grams[self._order]

    def position(self, offset: int) -> int:
        """Which unit holds this offset."""
        return bisect_right(self._starts, offset) - 1

    def match(self, start: int, end: int, head: int, share: float) -> Match:
        """The stretch, given to the unit that holds its middle."""
        return Match(self.units[self.position((start + end) // 2)], start, end, head, share)

    def find_options(self, rows: list[Row]) -> None:
        """Give each line the stretches that explain it about equally well."""
        grams = _grams("".join(row.key for row in rows))
        first = np.searchsorted(self._grams, grams, "left")
        counts = np.searchsorted(self._grams, grams, "right") - first
        offset = 0
        for row in rows:
            own = slice(offset, offset + max(len(row.key) - GRAM + 1, 0))
            offset += len(row.key)
            if own.stop > own.start:
                row.options = self._exact(row, first[own], counts[own]) or self._voted(
                    row, first[own].tolist(), counts[own].tolist()
                )

    def _exact(self, row: Row, first: NDArray[np.intp], counts: NDArray[np.intp]) -> list[Match]:
        rarest = int(counts.argmin())
        starts = self._order[first[rarest] : first[rarest] + counts[rarest]] - rarest
        found = [s for s in starts.tolist() if s >= 0 and self.text.startswith(row.key, s)]
        return [self.match(s, s + len(row.key), 0, 1.0) for s in found[:MOST_OPTIONS]]

    def _voted(self, row: Row, first: list[int], counts: list[int]) -> list[Match]:
        hits = sorted(
            (offset - i, i, offset)
            for i, (low, count) in enumerate(zip(first, counts, strict=True))
            if 0 < count <= COMMONEST
            for offset in self._order[low : low + count].tolist()
        )
        # Hits on nearly one diagonal vote together, as do all hits in a unit without order.
        ballots: defaultdict[Unit | int, list[tuple[int, int]]] = defaultdict(list)
        band = last = -len(row.key) - 2 * DRIFT
        for diagonal, i, offset in hits:
            unit = self.units[self.position(offset)]
            if not unit.unordered and diagonal - last > DRIFT:
                band = diagonal
            last = diagonal
            ballots[unit if unit.unordered else band].append((i, offset))
        least = LEAST_SHARE * len(row.bare) / GRAM
        found = [
            self._counted(row, sorted(votes)) for votes in ballots.values() if len(votes) > least
        ]
        found.sort(key=lambda match: -match.share)
        enough = max(LEAST_SHARE, NEARLY_AS_GOOD * found[0].share) if found else 0
        return [match for match in found[:MOST_OPTIONS] if match.share >= enough]

    def _counted(self, row: Row, votes: list[tuple[int, int]]) -> Match:
        places = [i for i, _ in votes]
        covered = GRAM + sum(min(b - a, GRAM) for a, b in itertools.pairwise(places))
        share = min(covered / max(len(row.bare), GRAM), 1.0)
        middle = votes[len(votes) // 2]
        # Of two hits of one n-gram, the one in step with the middle of the line is the true one.
        ends = [
            min(
                (o for i, o in votes if i == place),
                key=lambda o: abs(o - place - middle[1] + middle[0]),
            )
            for place in (places[0], places[-1])
        ]
        unit = self.units[self.position(middle[1])]
        return Match(unit, min(ends), max(ends) + GRAM, places[0], share)


def _grams(text: str) -> NDArray[np.uint64]:
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.uint64)
    count = max(len(codes) - GRAM + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for shift in range(GRAM):
        hashes = hashes * HASH_BASE + codes[shift : shift + count]
    return hashes
