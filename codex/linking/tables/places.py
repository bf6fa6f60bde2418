"""The built-in graph lacks most towns, so a place that it has is often only a namesake."""

from collections import Counter
from collections.abc import Mapping, Sequence

from codex.kg.store import Graph
from codex.kg.terms import WITHIN
from codex.linking.tables.grid import Slot
from codex.linking.wording import Route

MIN_MISSPELT_LENGTH = 12  # a shorter name is one slip from some other town's
MIN_PLACED = 2
USUAL = 0.6


def borne_out(
    slots: Sequence[Slot], rows: Sequence[Mapping[int, Slot]], graph: Graph
) -> list[Slot]:
    """Without Manila for `Manilva`, and without Berlin beside `Kenya` in a column of countries."""
    within = graph.predicate(WITHIN)
    homes = {
        slot: {m.col for m in slot.matches[slot.best] if m.predicate == within and m.way}
        for slot in slots
    }
    counts = Counter(col for cols in homes.values() for col in cols)
    usual = {col for col, count in counts.items() if count >= max(MIN_PLACED, USUAL * len(slots))}

    def is_region(slot: Slot | None) -> bool:
        return slot is not None and within in graph.roles.values(slot.entity)

    def is_guess(slot: Slot) -> bool:
        misspelt = slot.name.candidates[slot.best].route is Route.SIMILAR
        return misspelt and len(slot.name.text) < MIN_MISSPELT_LENGTH

    def is_elsewhere(slot: Slot) -> bool:
        return any(is_region(rows[slot.row].get(col)) for col in usual)

    return [
        slot
        for slot in slots
        if homes[slot] or is_region(slot) or not (is_guess(slot) or is_elsewhere(slot))
    ]
