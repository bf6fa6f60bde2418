"""Link table cells to the graphs, and give a type to the columns that hold entities."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from codex.document import Cell, Column, Concept, Entity, Table
from codex.kg.names import is_acronym, name_key
from codex.kg.store import TYPE_PREFIX, Graph
from codex.linking.mentions import link_name

# What follows a name without changing it: `Asthma, n (%)`, `Metformin (500 mg)`, `Sepsisᵃ*`.
TRAILER = re.compile(
    r"(?:,? (?:[nN]o?\.? ?)?[(\[][^()\[\]]*[)\]]|, (?:[nN]o?\.?|%|\w{1,4}/\w{1,4})"
    r"| \d[\d.,]* ?(?:[mµμnk]?g|IU|%)\S*|[*†‡§¶#:ᵃᵇᶜᵈᵉᶠ⁰¹²³⁴⁵⁶⁷⁸⁹ ])$"
)
NEGATED = re.compile(r"\W*[Nn]o ")  # `No aspirin` is not NO-aspirin
LEADER = "-–•· "
WORD = re.compile(r"[^\W\d_]{3}")
MAX_NAME_LENGTH = 200
MIN_NAMES = 3
MIN_SHARE = 0.6
# `Age`, `Control` and `Recall` are MeSH headings too, and agree with each other in any table.
VAGUE_TYPES = frozenset(["topic", "procedure"])


def link_cells(
    table: Table, mentions: Mapping[str, Sequence[Entity]], graphs: Sequence[Graph]
) -> None:
    """A cell is linked when all of it is one mention, or a name of the type that its column has.

    `mentions` has the linked mentions of each cell, by its id.
    """
    columns: defaultdict[int, list[tuple[Cell, str]]] = defaultdict(list)
    for cell in table.cells:
        if cell.quantity is None and (name := name_in(cell.text)):
            whole = (entity.link for entity in mentions.get(cell.id, ()) if entity.text == name)
            cell.link = next(whole, None)
            if not cell.header and cell.col_span == 1:
                columns[cell.col].append((cell, name))
    described = {column.col: column for column in table.columns}
    for col, named in columns.items():
        if found := _column_type({name for _, name in named}, graphs):
            entity_type, concept = found
            described.setdefault(col, Column(col=col)).type = concept
            for cell, name in named:
                if _is_spelt_out(name):
                    cell.link = link_name(name, entity_type, graphs) or cell.link
    table.columns = [described[col] for col in sorted(described)]


def name_in(text: str) -> str | None:
    if len(text) > MAX_NAME_LENGTH or NEGATED.match(text):
        return None
    name = text.lstrip(LEADER)
    while trailer := TRAILER.search(name):
        name = name[: trailer.start()]
    return name if any(map(str.isalpha, name)) else None


def _is_spelt_out(name: str) -> bool:
    """An acronym means what its paper says, so only a mention can link it."""
    return bool(WORD.search(name)) and not is_acronym(name)


def _column_type(names: set[str], graphs: Sequence[Graph]) -> tuple[str, Concept] | None:
    """The type that most of the names can have."""
    for graph in graphs:
        votes = Counter(
            entity_type
            for name in filter(_is_spelt_out, sorted(names))
            for entity_type in sorted(_types(name, graph) - VAGUE_TYPES)
        )
        for entity_type, count in votes.most_common(1):
            entity = graph.entity(TYPE_PREFIX + entity_type)
            if count >= max(MIN_NAMES, MIN_SHARE * len(names)) and entity is not None:
                return entity_type, graph.concept(entity)
    return None


def _types(name: str, graph: Graph) -> set[str]:
    return set().union(*(graph.entity_types(s.entity) for s in graph.senses(name_key(name))))
