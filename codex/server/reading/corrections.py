"""A user's word on what a name means: kept for the linker, and put into the paper at hand.

Workers run this. The paper's other links stay as they are, whichever graphs gave them.
"""

from collections.abc import Iterator
from typing import NamedTuple

from codex.document import Alternative, Cell, Document, Entity, Link
from codex.errors import UsageError
from codex.kg.catalog import graph_names, open_graph
from codex.kg.feedback import NOTHING, forget_feedback, give_feedback
from codex.kg.names import name_key
from codex.library.records import Record, record_of, unpack
from codex.linking.document import NEVER_LINKED
from codex.linking.tables.grid import name_of
from codex.linking.target import RUNNERS_UP
from codex.pipeline.links import add_links
from codex.pipeline.options import Options
from codex.resources import LIVE

Links = dict[str, Link | None]  # by the id of an entity or a cell


class Corrected(NamedTuple):
    record: Record
    links: Links


def decide(packed: bytes, item: str, identifier: str | None) -> Corrected:
    """The item's name means this entity, or with None, nothing."""
    document = unpack(packed)
    name, namesakes = _namesakes(document, item)
    before = namesakes[item].link
    offered = [before, *before.runners_up] if before else []
    holders = _labels_by_graph(identifier, offered) if identifier else {}
    for graph in _forget(name):
        if identifier is None:
            give_feedback(graph, name, NOTHING, True)
        elif graph in holders:
            give_feedback(graph, name, identifier, True)
    link = None
    if identifier:
        if before and before.id != identifier:
            for graph in _labels_by_graph(before.id, offered):
                give_feedback(graph, name, before.id, False)
        others = [Alternative(id=o.id, label=o.label, score=0) for o in offered if o.id != identifier]
        label = next(iter(holders.values()))
        link = Link(id=identifier, label=label, score=1, runners_up=others[:RUNNERS_UP])
    return _relinked(document, namesakes, dict.fromkeys(namesakes, link))


def leave_to_linker(packed: bytes, item: str, options: Options) -> Corrected:
    document, fresh = unpack(packed), unpack(packed)
    name, namesakes = _namesakes(document, item)
    _forget(name)
    for _, named in _named(fresh):
        named.link = None
    add_links(fresh, options.graphs, options.linking)
    links = {named.id: named.link for _, named in _named(fresh) if named.id in namesakes}
    return _relinked(document, namesakes, links)


def _relinked(document: Document, namesakes: dict[str, Entity | Cell], links: Links) -> Corrected:
    for item, link in links.items():
        namesakes[item].link = link
    return Corrected(record_of(document), links)


def _named(document: Document) -> Iterator[tuple[str, Entity | Cell]]:
    """All that can have a link, with the name that the linker knows it by."""
    meant = {}
    for entity in document.entities:
        if entity.type not in NEVER_LINKED:
            meant[entity.passage, entity.text] = entity.long_form or entity.text
            yield entity.long_form or entity.text, entity
    for table in document.tables:
        for cell in table.cells:
            if name := name_of(cell):
                yield meant.get((cell.id, name), name), cell


def _namesakes(document: Document, item: str) -> tuple[str, dict[str, Entity | Cell]]:
    everything = list(_named(document))
    name = next((name for name, named in everything if named.id == item), None)
    if name is None:
        raise UsageError("this is no name, so it is never linked", "choose an entity or a cell")
    key = name_key(name)
    return name, {named.id: named for other, named in everything if name_key(other) == key}


def _forget(name: str) -> list[str]:
    """Drop the earlier verdicts on a name, and give the graphs that can have any."""
    graphs = [*graph_names(), LIVE]
    for graph in graphs:
        forget_feedback(graph, name)
    return graphs


def _labels_by_graph(identifier: str, offered: list[Alternative]) -> dict[str, str]:
    """An entity that the linker offered and no installed graph has is the live graph's."""
    labels = {
        graph.name: graph.label(entity)
        for graph in map(open_graph, graph_names())
        if (entity := graph.entity(identifier)) is not None
    } or {LIVE: each.label for each in offered if each.id == identifier}
    if not labels:
        raise UsageError(f"no graph has the entity {identifier}", "choose one that a search gives")
    return labels
