"""The column that a table is about, and the property that leads from it to each other column."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Sized
from functools import lru_cache

from rapidfuzz import fuzz

from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.linking.tables.grid import Grid, Slot, name_of
from codex.linking.tables.profiles import Profile, profiles_of
from codex.linking.wording import name_in

MIN_WORTH = 0.25
HEADER_WEIGHT = 0.45
MIN_HEADER_LIKENESS = 75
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
    subject: int, subjects: Sequence[Slot], grid: Grid, graph: Graph
) -> dict[int, int]:
    """For each column, the predicate whose values the rows bear out or the header names."""
    profiles = profiles_of(graph)
    borne: defaultdict[int, Counter[int]] = defaultdict(Counter)
    present: defaultdict[int, Counter[int]] = defaultdict(Counter)
    filled: Counter[int] = Counter()
    for slot in subjects:
        profile = profiles(slot.entity)
        for col, predicate in sorted({match[:2] for match in slot.matches[slot.best] if match.way}):
            borne[col][predicate] += 1
        for col, cell in grid.rows[slot.row].items():
            filled[col] += 1
            present[col].update(_fitting(profile, name_of(cell) is None))
    found = {}
    for col in set(range(len(grid.headers))) - {subject}:
        worth = {
            predicate: borne[col][predicate] / (filled[col] + 1)
            + borne[col][predicate] / (max(borne[col][predicate], present[col][predicate]) + 3) / 2
            + HEADER_WEIGHT
            * _likeness(grid.headers[col], graph.predicate_concept(predicate).label)
            * (present[col][predicate] / filled[col]) ** 0.25
            for predicate in sorted(borne[col] | present[col])
        }
        heading = name_key(name_in(grid.headers[col].replace("(s)", "")) or "").lower()
        if max(worth.values(), default=0) >= MIN_WORTH:
            found[col] = max(worth, key=worth.__getitem__)
        elif (named := _by_name(graph).get(heading)) is not None:
            found[col] = named
    return found


@lru_cache(maxsize=8)
def _by_name(graph: Graph) -> dict[str, int]:
    """The predicates by their labels, for entities that have no statements to bear one out."""
    labels = (graph.predicate_concept(number).label for number in range(len(graph.predicates)))
    return {key: n for n, label in enumerate(labels) if (key := name_key(label).lower())}


def _fitting(profile: Profile, is_value: bool) -> set[int]:
    """Its predicates whose values are of a cell's sort."""
    statements = (
        (*profile.years, *profile.numbers) if is_value else (*profile.edges, *profile.texts)
    )
    return {predicate for predicate, _ in statements}


def _likeness(header: str, label: str) -> float:
    header, label = name_key(header).lower(), name_key(label).lower()
    if fuzz.token_set_ratio(header, label) < MIN_HEADER_LIKENESS:
        return 0
    return (fuzz.token_set_ratio(header, label) * 3 + fuzz.ratio(header, label)) / 400
