"""In a graph of everything, most words name something: `Age`, `Control`, `Recall`, `Iris`.

There a column is linked only if most of its names are things of one definite type, or if
its header names the type of some.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from rapidfuzz.distance import OSA

from codex.kg.names import name_key, word_key
from codex.kg.store import Graph
from codex.linking.candidates import Candidate
from codex.linking.tables.grid import Grid, Slot, name_of
from codex.linking.target import Target
from codex.linking.wording import PARTS, Route, cell_wordings, name_in

MIN_NAMES = 2
MIN_SHARE = 0.6
MIN_SPELT_RIGHT = 0.4  # of a typeset column's names
LETTERS_PER_SLIP = 14  # beyond the first slip
WHOLE_NAME = (Route.SAME, Route.REWORDED, Route.SHORTENED, Route.INITIALS)
VAGUE_TYPES = frozenset(["topic", "procedure"])
CODE = re.compile(r"[A-Z]\d\d?|[a-z]\d")  # F2 and C3 are genes, but mostly number rows
MIN_HEADED_SHARE = 0.3
# These are word keys, which have no plural.
HEADED = {
    word_key(word): kind
    for kind, words in {
        "chemical": "drug compound chemical medication medicine metabolite antibiotic",
        "disease": "disease diagnosis disorder indication comorbidity",
        "species": "species organism taxon pathogen",
        "protein": "gene protein",
    }.items()
    for word in words.split()
}
PEOPLE = frozenset(
    ["author", "person", "patient", "participant", "investigator", "curator", "surname", "forename"]
)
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


def is_close(text: str, candidate: Candidate) -> bool:
    """Some name holds any word, so `Norte` is not Lago Norte."""
    key, other = name_key(name_in(text) or text), candidate.key
    if CODE.fullmatch(key.replace(" ", "")) or LIST.search(text):
        return False
    if candidate.route in WHOLE_NAME or sorted(key.split()) == sorted(other.split()):
        return True
    return OSA.distance(key.lower(), other.lower()) <= 1 + len(key) // LETTERS_PER_SLIP


def lists_several(slot: Slot, kind: str, graph: Graph) -> bool:
    """`Bartonella; Borrelia` is not its first part, though `Paris, France` is."""
    if kind == "location" or slot.name.candidates[slot.best].route is not Route.SHORTENED:
        return False
    _, *later = PARTS.split(name_in(slot.name.text) or "")
    named = {entity for part in later for entity, _ in graph.senses(name_key(part))}
    return any(kind in graph.entity_types(entity) for entity in named - {slot.entity})


def column_type(
    linked: Sequence[Slot], names: Sequence[str], header: str, graph: Graph
) -> str | None:
    """The type of most of a column's distinct names, or of a few if its header says the same."""
    entities = {slot.name: slot.entity for slot in linked}.values()
    votes = Counter(kind for e in entities for kind in sorted(graph.entity_types(e) - VAGUE_TYPES))
    words = name_key(header).lower().split()
    if not PEOPLE.isdisjoint(words[-1:]):  # Charlotte, Austin
        del votes["location"]
    for kind, count in sorted(votes.items(), key=lambda vote: (-vote[1], vote[0] != "protein"))[:1]:
        if count >= max(MIN_NAMES, MIN_SHARE * len(names)):
            return kind
    for kind in (HEADED[word] for word in reversed(words) if word in HEADED):
        count = sum(kind in _types_named(name, graph) for name in names)
        if count >= max(MIN_NAMES, MIN_HEADED_SHARE * len(names)):
            return kind
    return None
