"""Score a table's candidates: first each cell with its row, then all with each other's scores."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from math import log1p

import numpy as np

from codex.document import Cell
from codex.kg.embedding import Floats
from codex.kg.names import name_key
from codex.linking.candidates import (
    NAME_FEATURES,
    SLIP,
    SMALL_WORDS,
    find_candidates,
    lent_candidates,
    name_features,
)
from codex.linking.ranker import Ranker, Rankers, grouped_chances, heeding
from codex.linking.tables.columns import Peers
from codex.linking.tables.grid import Grid, Name, Slot, name_of
from codex.linking.tables.profiles import profiles_of
from codex.linking.tables.rows import Joins, find_matches, match_features
from codex.linking.tables.search import heed_header, search_by_column, search_by_row
from codex.linking.target import Target
from codex.linking.wording import Route, cell_wordings

SIMILAR = 6  # candidates by likeness, for a name that the graph lacks
SIMILAR_BESIDE_SAME = 3
SURE_FIT = 0.95
SMALL_GRAPH = 20_000  # entities
REACH = 4  # columns on each side whose words may complete a name
# Where each kind of evidence is among the features of the second pass.
EVIDENCE = {
    "name": [*range(NAME_FEATURES)],
    "prior": [*range(NAME_FEATURES, NAME_FEATURES + 5)],
    "header": [*range(NAME_FEATURES + 5, NAME_FEATURES + 8)],
    "row": [*range(NAME_FEATURES + 14, NAME_FEATURES + 26)],
    "column": [NAME_FEATURES + n for n in (12, 13, *range(26, 49))],
}


class Scoring:
    """One table against one graph. Features have a row for each candidate of each slot."""

    def __init__(self, grid: Grid, target: Target) -> None:
        self.grid, self.target, self.graph = grid, target, target.graph
        self.profiles = profiles_of(self.graph)
        # In a list of terms, an exact name is seldom some other thing's too.
        self._of_graph = (self.graph.is_general, len(self.graph) < SMALL_GRAPH)
        self._type_words = cache(self._words_of_types)
        self.names: defaultdict[int, dict[str, Name]] = defaultdict(dict)  # by column and text
        named = [dict(self._names(cells)) for cells in grid.rows]
        for names in self.names.values():
            search_by_column(list(names.values()), self.graph, self.profiles)
        for row in {tuple(row.values()): row for row in named}.values():
            search_by_row(row, self.graph, self.profiles)
        for names in self.names.values():
            for name in names.values():
                name.candidates = target.reviewed(name.text, name.candidates)
        self.rows = [dict(self._slots(row, names)) for row, names in enumerate(named)]
        self.slots = [slot for row in self.rows for slot in row.values()]
        for cells, slots in zip(grid.rows, self.rows, strict=True):
            find_matches(cells, list(slots.values()), self.profiles)

    def _names(self, cells: Mapping[int, Cell]) -> Iterator[tuple[int, Name]]:
        for col, cell in cells.items():
            if text := name_of(cell):
                if text not in self.names[col]:
                    self.names[col][text] = self._name(text, self.grid.headers[col])
                yield col, self.names[col][text]

    def _name(self, text: str, header: str) -> Name:
        similar = SIMILAR
        if self.graph.senses(name_key(text)):
            similar = 0 if self.graph.is_general else SIMILAR_BESIDE_SAME
        found = find_candidates(text, cell_wordings(text, header, self.graph), self.graph, similar)
        if (thesaurus := self.target.thesaurus) and not any(c.fit > SURE_FIT for c in found):
            lent = lent_candidates(text, self.graph, thesaurus, lambda _: True)
            found = lent + [c for c in found if all(c.entity != other.entity for other in lent)]
        name = Name(text, self.target.reviewed(text, found))
        heed_header(name, _words(header), self.profiles)
        return name

    def _slots(self, row: int, names: Mapping[int, Name]) -> Iterator[tuple[int, Slot]]:
        for col, name in names.items():
            if name.candidates:
                name.slots.append(Slot(self.grid.rows[row][col], row, col, name))
                yield col, name.slots[-1]

    def columns(self) -> Iterator[tuple[int, list[Name]]]:
        """Each column's names that have candidates."""
        for col in sorted(self.names):
            if names := [name for name in self.names[col].values() if name.slots]:
                yield col, names

    def linked(self, min_score: float) -> dict[int, list[Slot]]:
        """Each column's slots whose best candidate is likely enough."""
        columns: dict[int, list[Slot]] = {}
        for slot in self.slots:
            if max(slot.scores) > min_score:
                columns.setdefault(slot.col, []).append(slot)
        return columns

    def run(self, rankers: Rankers) -> Floats:
        """Fill the slots' scores, and give the features that they rest on."""
        first = self.first_features()
        self.score(rankers["first"], first)
        second = self.second_features(first)
        self.score(rankers["second"], second)
        return second

    def score(self, ranker: Ranker, features: Floats) -> None:
        confirmed = [
            self.target.confirms(slot.name.text, candidate.entity)
            for slot in self.slots
            for candidate in slot.name.candidates
        ]
        sizes = [len(slot.name.candidates) for slot in self.slots]
        scores = grouped_chances(heeding(ranker.logits(features), confirmed), sizes)
        for slot, each in zip(self.slots, scores, strict=True):
            slot.scores = each

    def first_features(self) -> Floats:
        of_name: dict[Name, Floats] = {}
        for col, names in self.columns():
            everything = self.names[col].values()
            same = sum(name.candidates[0].route is Route.SAME for name in names) / len(everything)
            notes = {name: self._qualifiers(name) for name in names}
            usual = Counter(note for each in notes.values() for note in set(each) if note)
            for name in names:
                rows = name_features(name.text, name.candidates, self.graph)
                shares = [
                    (max(0, usual[n] - 1) / (len(everything) + 2)) ** 0.5 for n in notes[name]
                ]
                entities = self._entity_features(name, col)
                for row, more, share in zip(rows, entities, shares, strict=True):
                    row += (*more, same, log1p(len(everything)), *self._of_graph)
                    row += (share, max(shares) - share)
                of_name[name] = np.array(rows, np.float32)
        of_slot = [row for slot in self.slots for row in self._row_features(slot)]
        shared = np.concatenate([of_name[slot.name] for slot in self.slots])
        return np.hstack([shared, np.array(of_slot, np.float32)])

    def _qualifiers(self, name: Name) -> list[str]:
        """Where many of a column's names have a `(film)`, that may be what the column lists."""
        return [self.profiles(c.entity).qualifier * (c.fit > SURE_FIT) for c in name.candidates]

    def _entity_features(self, name: Name, col: int) -> Iterator[list[float]]:
        """How well known each candidate is, and what the header and caption say for it."""
        header, caption, words = map(_words, (self.grid.headers[col], self.grid.caption, name.text))
        degrees = [log1p(self.graph.degree[candidate.entity]) for candidate in name.candidates]
        best = max(candidate.fit for candidate in name.candidates)
        rivals = [d for d, c in zip(degrees, name.candidates, strict=True) if c.fit > best - 0.05]
        for candidate, degree in zip(name.candidates, degrees, strict=True):
            profile = self.profiles(candidate.entity)
            yield [
                degree,
                degree - max(rivals),
                log1p(len(profile.predicates)),
                bool(profile.types),
                self.graph.members[candidate.entity] > 0,
                not header.isdisjoint(self._type_words(profile.types)),
                not caption.isdisjoint(self._type_words(profile.types)),
                bool((profile.words - words) & (header | caption)),
            ]

    def _words_of_types(self, types: frozenset[int]) -> set[str]:
        return {word for kind in types for word in self.profiles(kind).words}

    def _row_features(self, slot: Slot) -> list[list[float]]:
        """Its matches, and whether the row has words that its label adds, as in `Paris, Texas`."""
        beside = [
            words
            for col in range(slot.col - REACH, slot.col + REACH + 1)
            if col != slot.col and (words := self._cell_words(slot.row, col))
        ]
        own = _words(slot.name.text)
        rows = []
        for candidate, matches in zip(slot.name.candidates, slot.matches, strict=True):
            added = self.profiles(candidate.entity).words - own
            overlaps = [len(added & words) / len(added | words) for words in beside]
            rows.append([*match_features(matches), max(overlaps, default=0)])
        fitting = [row for row, c in zip(rows, slot.name.candidates, strict=True) if c.fit > SLIP]
        most = max((sum(row) for row in fitting), default=0)
        named = max((row[-1] for row in fitting), default=0)
        return [[*row, most - sum(row), row[-1] == 1, (named - row[-1]) * named] for row in rows]

    def _cell_words(self, row: int, col: int) -> frozenset[str]:
        """As the graph spells them, if it has a name much like the cell's."""
        if (
            col in self.rows[row]
            and (best := self.rows[row][col].name.candidates[0]).letters > SLIP
        ):
            return _words(best.key)
        cell = self.grid.rows[row].get(col)
        return _words(cell.text) if cell and not cell.quantity else frozenset()

    def second_features(self, first: Floats) -> Floats:
        """Needs the scores of an earlier pass."""
        of_name: dict[Name, Floats] = {}
        joins: dict[int, Joins] = {}
        for col, names in self.columns():
            peers = Peers(names, self.graph, self.profiles)
            of_name |= {name: np.array(list(peers.features(name)), np.float32) for name in names}
            joins[col] = Joins([slot for name in names for slot in name.slots], self.grid)
        of_slot = [
            row
            for slot in self.slots
            for row in joins[slot.col].features(slot, self.rows[slot.row], self.profiles)
        ]
        shared = np.concatenate([of_name[slot.name] for slot in self.slots])
        return np.hstack([first, np.array(of_slot, np.float32), shared, self._usual(first)])

    def _usual(self, first: Floats) -> Floats:
        """How much evidence of each kind a column's likely entities have from their rows."""
        cols = np.array([slot.col for slot in self.slots for _ in slot.scores])
        scores = np.array([score for slot in self.slots for score in slot.scores])
        sums = [np.bincount(cols, scores * values) for values in first[:, EVIDENCE["row"][:4]].T]
        return np.asarray((sums / (1 + np.bincount(cols, scores))).T[cols], np.float32)


@lru_cache(2**12)
def _words(text: str) -> frozenset[str]:
    return frozenset(name_key(text).lower().split()) - SMALL_WORDS
