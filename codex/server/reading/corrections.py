"""A user's word on what a name means: kept for the linker, and put into the paper at hand.

Workers run this. The paper's other links stay as they are, whichever graphs gave them.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from codex.document import Alternative, Cell, Document, Entity, Link
from codex.errors import UsageError
from codex.kg.catalog import open_graph
from codex.kg.feedback import NOTHING, forget_feedback, give_feedback, verdicts
from codex.kg.names import name_key
from codex.library.records import Record, record_of, unpack
from codex.linking.document import NEVER_LINKED
from codex.linking.tables.grid import name_of
from codex.linking.target import RUNNERS_UP
from codex.pipeline.links import add_links
from codex.pipeline.lookup import graph_holding, record_verdict
from codex.pipeline.options import Options
from codex.resources import LIVE

Links = dict[str, Link | None]  # by the id of an entity or a cell


class Corrected(NamedTuple):
    record: Record
    links: Links


@dataclass
class Standing:
    """All that a correction of one name can change, so that it can be taken back."""

    name: str
    verdicts: list[tuple[str, str, str, bool]]  # graph, spelling, identifier, whether it is right
    links: Links


def standing_of(packed: bytes, item: str, graphs: Sequence[str]) -> Standing:
    name, namesakes = _namesakes(unpack(packed), item)
    key = name_key(name)
    said = [
        (graph, *each) for graph in graphs for each in verdicts(graph) if name_key(each[0]) == key
    ]
    return Standing(name, said, {id: named.link for id, named in namesakes.items()})


def restore_verdicts(standing: Standing, graphs: Sequence[str]) -> None:
    for graph in graphs:
        forget_feedback(graph, standing.name)
    for verdict in standing.verdicts:
        give_feedback(*verdict)


def go_back(packed: bytes, item: str, graphs: Sequence[str], standing: Standing) -> Corrected:
    document = unpack(packed)
    _, namesakes = _namesakes(document, item)
    restore_verdicts(standing, graphs)
    return _relinked(document, namesakes, {id: standing.links.get(id) for id in namesakes})


def decide(packed: bytes, item: str, identifier: str | None, graphs: Sequence[str]) -> Corrected:
    """The item's name means this entity, or with None, nothing."""
    document = unpack(packed)
    name, namesakes = _namesakes(document, item)
    before = namesakes[item].link
    link = _sure_link(identifier, before, graphs) if identifier else None
    for graph in graphs:
        forget_feedback(graph, name)
        if not link:
            give_feedback(graph, name, NOTHING, True)
    if link:
        if before:
            with suppress(UsageError):  # its graph may have been removed since
                record_verdict(name, before.id, False, graphs)
        record_verdict(name, link.id, True, graphs)
    return _relinked(document, namesakes, dict.fromkeys(namesakes, link))


def _sure_link(identifier: str, before: Link | None, graphs: Sequence[str]) -> Link:
    """What was offered before stays among the runners-up, so that the user can go back to it."""
    offered = {each.id: each.label for each in ([before, *before.runners_up] if before else [])}
    label = offered.pop(identifier, identifier)
    if (name := graph_holding(identifier, graphs)) != LIVE:
        graph = open_graph(name)
        entity = graph.entity(identifier)
        assert entity is not None
        label = graph.label(entity)
    others = [Alternative(id=id, label=label, score=0) for id, label in offered.items()]
    return Link(id=identifier, label=label, score=1, runners_up=others[:RUNNERS_UP])


def leave_to_linker(packed: bytes, item: str, graphs: Sequence[str], options: Options) -> Corrected:
    document, fresh = unpack(packed), unpack(packed)
    name, namesakes = _namesakes(document, item)
    for graph in graphs:
        forget_feedback(graph, name)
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
            if name := name_of(cell) or meant.get((cell.id, cell.text)):
                yield meant.get((cell.id, name), name), cell


def _namesakes(document: Document, item: str) -> tuple[str, dict[str, Entity | Cell]]:
    everything = list(_named(document))
    name = next((name for name, named in everything if named.id == item), None)
    if name is None:
        raise UsageError("numbers, dates, codes and long texts are never linked", "choose a name")
    key = name_key(name)
    return name, {named.id: named for other, named in everything if name_key(other) == key}
