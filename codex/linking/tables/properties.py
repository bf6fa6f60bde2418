"""The column that a table is about, and the property that leads from it to each other column."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Sized
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from codex.document import Cell
from codex.kg.embedding import Floats
from codex.kg.index import ENDING
from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.linking.candidates import SMALL_WORDS
from codex.linking.ranker import Ranker, grouped_chances
from codex.linking.tables.grid import Slot, name_of
from codex.linking.tables.profiles import Profile
from codex.linking.tables.scoring import SURE_FIT, Scoring
from codex.linking.tables.values import years_in
from codex.linking.wording import name_in

MIN_CHANCE = 0.3
SAMPLE = 100  # rows
NAME, YEAR, NUMBER = range(3)
TIME_WORDS = frozenset(["year", "date"])  # say what sort of value it is, and not of what
LATER_COLUMN = 0.85  # the subject tends to stand first


def subject_column(names: Mapping[int, Sized], linked: Mapping[int, Sequence[Slot]]) -> int:
    """The column with most distinct names, and most statements about the other columns.

    The graph may lack its entities, and have those of the others.
    """

    def worth(col: int) -> float:
        slots = linked.get(col, ())
        entities = {slot.entity for slot in slots}
        joined = {slot.entity for slot in slots if any(m.way for m in slot.matches[slot.best])}
        evidence = len(names[col]) + len(entities) / 4 + len(joined)
        return evidence * LATER_COLUMN ** sorted(names).index(col)

    return max(sorted(names), key=worth)


def find_properties(
    subject: int, subjects: Sequence[Slot], scoring: Scoring, ranker: Ranker
) -> dict[int, int]:
    """For each column, the predicate whose values the rows bear out or the header names."""
    found = {}
    for col, predicates, features in property_features(subject, subjects, scoring):
        [chances] = grouped_chances(ranker.logits(features), [len(predicates)])
        if max(chances) >= MIN_CHANCE:
            found[col] = predicates[chances.index(max(chances))]
    return found


class Phrase(NamedTuple):
    """Of a header, or of a predicate's label."""

    key: str
    stems: frozenset[str]


def property_features(
    subject: int, subjects: Sequence[Slot], scoring: Scoring
) -> Iterator[tuple[int, list[int], Floats]]:
    """Each other column, with the predicates worth weighing and their features."""
    grid, labels = scoring.grid, _labels(scoring.graph)
    subjects = subjects[:: 1 + len(subjects) // SAMPLE]
    names = list(scoring.names[subject].values())
    # Where the graph has no statements about the subjects, it may have about their namesakes.
    namesakes = [c.entity for name in names[:SAMPLE] for c in name.candidates if c.fit > SURE_FIT]
    usual = _shares([scoring.profiles(entity) for entity in namesakes])
    present = _shares([scoring.profiles(slot.entity) for slot in subjects])
    for col, header in enumerate(grid.headers):
        sorts = Counter(_sort(row[col]) for row in grid.rows[:SAMPLE] if col in row)
        if col == subject or not sorts:
            continue
        [(sort, _)] = sorts.most_common(1)
        heading = _phrase(name_in(header.replace("(s)", "")) or "")
        borne = Counter(
            predicate
            for slot in subjects
            for predicate in {
                m.predicate for m in slot.matches[slot.best] if m.way and m.col == col
            }
        )
        filled = sum(col in grid.rows[slot.row] for slot in subjects)
        named = {n for n, label in enumerate(labels) if heading.stems & label.stems}
        vague = bool(heading.stems) and heading.stems <= TIME_WORDS
        rows, most = [], max(borne.values(), default=0)
        predicates = sorted({*borne, *named, *(usual[sort] if vague else ())})
        for predicate in predicates:
            label, had = labels[predicate], present[sort].get(predicate, 0)
            shared = len(heading.stems & label.stems)
            rows.append(
                [
                    (borne[predicate] / (filled + 1)) ** 0.5,
                    borne[predicate] / (max(borne[predicate], had * filled) + 3),
                    (most - borne[predicate]) / (filled + 1),
                    had**0.5,
                    usual[sort].get(predicate, 0) ** 0.5,
                    usual[sort].get(predicate, 0) ** 0.5 * vague * (not most),
                    heading.key == label.key and not vague,
                    heading.key == label.key and vague,
                    shared / max(1, len(heading.stems)),
                    shared / max(1, len(label.stems)),
                    fuzz.ratio(heading.key, label.key) / 100,
                    bool(shared) * had**0.25,
                    bool(shared and usual[sort].get(predicate)),
                ]
            )
        if rows:
            yield col, predicates, np.array(rows, np.float32)


def _sort(cell: Cell) -> int:
    return NAME if name_of(cell) else YEAR if years_in(cell.text) else NUMBER


def _shares(profiles: Sequence[Profile]) -> list[dict[int, float]]:
    """For each sort of value, the share of the entities that have a predicate with one."""
    counts: list[Counter[int]] = [Counter(), Counter(), Counter()]
    for each in profiles:
        statements: list[Sequence[tuple[int, object]]]
        statements = [[*each.edges, *each.texts], each.years, each.numbers]
        for count, sort in zip(counts, statements, strict=True):
            count.update({predicate for predicate, _ in sort})
    return [{predicate: n / len(profiles) for predicate, n in each.items()} for each in counts]


@lru_cache(maxsize=8)
def _labels(graph: Graph) -> list[Phrase]:
    return [_phrase(graph.predicate_concept(n).label) for n in range(len(graph.predicates))]


def _phrase(text: str) -> Phrase:
    key = name_key(text).lower()
    words = set(key.split()) - SMALL_WORDS
    return Phrase(key, frozenset(ENDING.sub("", word, count=1) for word in words))
