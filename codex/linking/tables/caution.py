"""In a graph of everything, most words name something: `Age`, `Control`, `Recall`, `Iris`.

There a column is linked only if most of its names are things of one definite type.
"""

from collections import Counter
from collections.abc import Sequence

from codex.kg.store import Graph
from codex.linking.candidates import Candidate
from codex.linking.tables.grid import Slot
from codex.linking.wording import Route

MIN_NAMES = 2
MIN_SHARE = 0.6
MIN_LETTERS = 0.85
WHOLE_NAME = (Route.SAME, Route.REWORDED, Route.SHORTENED, Route.INITIALS)
VAGUE_TYPES = frozenset(["topic", "procedure"])


def _is_close(candidate: Candidate) -> bool:
    """Some name holds any word, so `Norte` is not Lago Norte."""
    return candidate.route in WHOLE_NAME or candidate.letters >= MIN_LETTERS


def of_one_type(linked: Sequence[Slot], names: int, graph: Graph) -> tuple[str | None, list[Slot]]:
    """The type of a column that has so many distinct names, and the slots that are of it."""
    linked = [slot for slot in linked if _is_close(slot.name.candidates[slot.best])]
    entities = {slot.name: slot.entity for slot in linked}.values()
    votes = Counter(kind for e in entities for kind in sorted(graph.entity_types(e) - VAGUE_TYPES))
    for kind, count in sorted(votes.items(), key=lambda vote: (-vote[1], vote[0] != "protein"))[:1]:
        if count >= max(MIN_NAMES, MIN_SHARE * names):
            fitting = {kind, "protein"} if kind == "chemical" else {kind}  # insulin among drugs
            return kind, [slot for slot in linked if fitting & graph.entity_types(slot.entity)]
    return None, []
