"""In a graph of everything, most words name something: `Age`, `Control`, `Recall`, `Iris`.

There a column is linked only if most of its names are things of one definite type.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz.distance import OSA

from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.linking.mentions import rank_mentions
from codex.linking.mentions.features import Mention
from codex.linking.settings import Linking
from codex.linking.tables.grid import Grid, Name, Slot, name_of
from codex.linking.target import Target
from codex.linking.wording import Route, cell_wordings, name_in

MIN_NAMES = 2
MIN_SHARE = 0.6
MIN_SPELT_RIGHT = 0.4  # of a typeset column's names
LETTERS_PER_SLIP = 14  # beyond the first slip
WHOLE_NAME = (Route.SAME, Route.REWORDED, Route.SHORTENED, Route.INITIALS)
VAGUE_TYPES = frozenset(["topic", "procedure"])
CODE = re.compile(r"[A-Za-z]\d\d?")  # F2 and C3 are genes, but mostly number a table's rows
LIST = re.compile(r"[)\]](?:,| and) \D+[(\[]")  # limonene (9%), carvone (5%)


def promising(grid: Grid, target: Target) -> Grid:
    """Only the columns that may have a definite type, judged without a search for like names."""
    columns: defaultdict[int, set[str]] = defaultdict(set)
    for row in grid.rows:
        for col, cell in row.items():
            if name := name_of(cell):
                columns[col].add(name)
    kept = {col for col, names in columns.items() if _has_promise(sorted(names), target)}
    return grid._replace(rows=[{col: row[col] for col in row if col in kept} for row in grid.rows])


def _has_promise(names: Sequence[str], target: Target) -> bool:
    if any(name_key(name) in target.feedback for name in names):
        return True
    needed = max(MIN_NAMES, MIN_SPELT_RIGHT * len(names))
    votes: Counter[str] = Counter()
    most = 0
    for done, name in enumerate(names):
        if not most < needed <= most + len(names) - done:  # the rest cannot change the answer
            break
        votes.update(_types_named(name, target.graph))
        most = max(votes.values(), default=0)
    return most >= needed


def _types_named(name: str, graph: Graph) -> set[str]:
    for key, route in cell_wordings(name, "", graph):
        if route in WHOLE_NAME and (senses := graph.senses(key)):
            return {
                kind for entity, _ in senses for kind in graph.entity_types(entity)
            } - VAGUE_TYPES
    return set()


def _is_close(slot: Slot) -> bool:
    """Some name holds any word, so `Norte` is not Lago Norte."""
    text, candidate = slot.name.text, slot.name.candidates[slot.best]
    key, other = name_key(name_in(text) or text), candidate.key
    if CODE.fullmatch(key.replace(" ", "")) or LIST.search(text):
        return False
    if candidate.route in WHOLE_NAME or sorted(key.split()) == sorted(other.split()):
        return True
    return OSA.distance(key.lower(), other.lower()) <= 1 + len(key) // LETTERS_PER_SLIP


def definite_type(linked: Sequence[Slot], names: int, graph: Graph) -> str | None:
    """The type of a column that has so many distinct names."""
    entities = {slot.name: slot.entity for slot in linked if _is_close(slot)}.values()
    votes = Counter(kind for e in entities for kind in sorted(graph.entity_types(e) - VAGUE_TYPES))
    kind = min(votes, key=lambda kind: (-votes[kind], kind != "protein"), default=None)
    return kind if kind and votes[kind] >= max(MIN_NAMES, MIN_SHARE * names) else None


def of_type(slots: Sequence[Slot], kind: str, graph: Graph) -> list[Slot]:
    fitting = {kind, "protein"} if kind == "chemical" else {kind}  # insulin among drugs
    return [slot for slot in slots if _is_close(slot) and fitting & graph.entity_types(slot.entity)]


def misspelt(names: Iterable[Name], kind: str, target: Target) -> Iterator[Slot]:
    """The slots of doubtful names that are a slip from a known one, scored again as mentions.

    Once a column's type is known, the ranker of mentions is the better judge of `Ibuprofin`.
    """
    for name in names:
        slots = [slot for slot in name.slots if max(slot.scores) <= Linking.min_score]
        if slots and _is_close(slots[0]) and name.candidates[slots[0].best].route is Route.SIMILAR:
            [ranked] = rank_mentions([Mention(name.text, kind)], target, Linking())
            scores = dict(ranked)
            for slot in slots:
                slot.scores = [scores.get(candidate.entity, 0) for candidate in name.candidates]
                yield slot
