"""Link mentions to the graphs."""

from collections.abc import Iterable, Sequence
from functools import cache

from codex.document import Entity, Link
from codex.kg.store import Graph
from codex.linking.candidates import candidates
from codex.linking.ranking import best_link


def link_name(name: str, entity_type: str, graphs: Sequence[Graph]) -> Link | None:
    return best_link((c for graph in graphs for c in candidates(name, graph)), entity_type)


def link_mentions(entities: Iterable[Entity], graphs: Sequence[Graph]) -> None:
    """An abbreviation is linked by its long form: `MS` is whatever the paper says that it is."""
    link = cache(lambda name, entity_type: link_name(name, entity_type, graphs))
    for entity in entities:
        entity.link = link(entity.long_form or entity.text, entity.type)
