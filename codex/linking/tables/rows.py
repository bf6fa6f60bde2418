"""The evidence of a row: statements of the graph that join a candidate to its other cells."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import log1p

from codex.document import Cell
from codex.linking.tables.grid import Grid, Match, Slot
from codex.linking.tables.profiles import Profile, Profiles
from codex.linking.tables.values import UNIT_FACTORS, number_in, years_in

TOLERANCE = 0.03  # between a measure in a table and in the graph
NEAR_YEAR = 0.4  # the strength of a year that is one off
MIN_SUPPORT = 0.15

Join = tuple[int, int, int]
"""Another column, a predicate and its way: how two columns may be related."""


class Row:
    def __init__(self, cells: Mapping[int, Cell]) -> None:
        self.cells = cells
        self.texts = {  # LHR/EGLL is two codes
            text: col
            for col, cell in cells.items()
            for text in (*cell.text.casefold().split("/"), cell.text.casefold())
        }

    @cached_property
    def years(self) -> list[tuple[int, int]]:
        return [(col, year) for col, cell in self.cells.items() for year in years_in(cell.text)]

    @cached_property
    def numbers(self) -> list[tuple[float, int, int]]:
        """In order: each number in each unit, with its column and the way of a match."""
        return sorted(
            (number * factor, col, way)
            for col, cell in self.cells.items()
            if (number := number_in(cell))
            for way, factor in enumerate(UNIT_FACTORS, 1)
        )

    def literal_matches(self, profile: Profile) -> Iterator[Match]:
        for predicate, text in profile.texts:
            if text in self.texts:
                yield Match(self.texts[text], predicate, 1, 1.0)
        for predicate, year in profile.years:
            for col, printed in self.years:
                if abs(year - printed) <= 1:
                    yield Match(col, predicate, 1, 1.0 if year == printed else NEAR_YEAR)
        for predicate, number in profile.numbers:
            slack = TOLERANCE * abs(number)
            first = bisect_left(self.numbers, (number - slack,))
            for near, col, way in self.numbers[
                first : bisect_left(self.numbers, (number + slack,))
            ]:
                yield Match(col, predicate, way, 1 - abs(near - number) / slack / 2)


def find_matches(cells: Mapping[int, Cell], slots: Sequence[Slot], profiles: Profiles) -> None:
    """Fill the `matches` of one row's slots."""
    row = Row(cells)
    places: defaultdict[int, list[tuple[Slot, int]]] = defaultdict(list)
    for slot in slots:
        slot.matches = [[] for _ in slot.name.candidates]
        for position, candidate in enumerate(slot.name.candidates):
            places[candidate.entity].append((slot, position))
    if len(cells) == 1:
        return
    for slot in slots:
        for position, candidate in enumerate(slot.name.candidates):
            profile, matches = profiles(candidate.entity), slot.matches[position]
            matches += [match for match in row.literal_matches(profile) if match.col != slot.col]
            for predicate, target in profile.edges:
                for other, place in places.get(target, ()):
                    if other is not slot and target != candidate.entity:
                        fit = other.name.candidates[place].fit
                        matches.append(Match(other.col, predicate, 1, fit**2, place))
                        other.matches[place].append(
                            Match(slot.col, predicate, 0, candidate.fit**2, position)
                        )


def match_features(matches: Sequence[Match]) -> list[float]:
    """The strength of its literals, of its edges out, and of the edges to it, by column."""
    if not matches:
        return [0.0, 0.0, 0.0]
    best: list[dict[int, float]] = [{}, {}, {}]
    for col, _, way, strength, other in matches:
        kind = best[0 if other is None else 1 if way else 2]
        kind[col] = max(kind.get(col, 0), strength if way <= 1 else strength / 2)
    return [log1p(sum(kind.values())) for kind in best]


def votes_of(slot: Slot) -> dict[Join, float]:
    votes: dict[Join, float] = {}
    for matches, score in zip(slot.matches, slot.scores, strict=True):
        for match in matches:
            votes[match[:3]] = max(votes.get(match[:3], 0), score * match.strength)
    return votes


class Joins:
    """How one column is related to the others, by the votes of its rows."""

    def __init__(self, slots: Sequence[Slot], grid: Grid) -> None:
        self.grid = grid
        self.votes = {slot: votes_of(slot) for slot in slots}
        self.support: defaultdict[Join, float] = defaultdict(float)
        for votes in self.votes.values():
            for join, vote in votes.items():
                self.support[join] += vote
        self.voters = 1 + sum(sum(slot.scores) for slot in slots)
        self.usual: dict[int, Join] = {}  # the best join to each column, if it is a good one
        for join in sorted(self.support, key=self.support.__getitem__):
            if self.support[join] > MIN_SUPPORT * self.voters:
                self.usual[join[0]] = join

    def features(
        self, slot: Slot, row: Mapping[int, Slot], profiles: Profiles
    ) -> Iterator[list[float]]:
        """For each candidate: how far it keeps, breaks or lacks the other rows' joins."""
        own = self.votes[slot]

        def share(join: Join) -> float:
            return (self.support[join] - own.get(join, 0)) / self.voters

        expected = {
            col: (join, share(join))
            for col, join in self.usual.items()
            if col in self.grid.rows[slot.row]
        }
        total = sum(part for _, part in expected.values())
        for candidate, matches in zip(slot.name.candidates, slot.matches, strict=True):
            kept: dict[int, float] = {}
            surest = 0.0
            for match in matches:
                kept[match.col] = max(kept.get(match.col, 0), match.strength * share(match[:3]))
                if match.other is not None:
                    surest = max(surest, row[match.col].scores[match.other])
            predicates = profiles(candidate.entity).predicates
            broken = sum(
                part
                for col, ((_, predicate, way), part) in expected.items()
                if way and predicate in predicates and kept.get(col, 0) < part / 4
            )
            held = sum(kept.values())
            yield [log1p(held), held / (total + 0.2), log1p(broken), log1p(total), surest]
