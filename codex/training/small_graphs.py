"""Small graphs cut from a large one, as thin as a curator's own list of terms may be."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from codex.kg.build import write_graph
from codex.kg.nodes import Node
from codex.kg.store import Graph
from codex.kg.terms import SUBCLASS, TYPE

GROUPS = (1, 2, 4, 8)
GROUP_SIZES = (8, 30, 150)
LENT = 0.3  # of the entities, whose other names seem to come from a thesaurus
KEPT_PREDICATES = (0, 0.15, 0.5, 1)


def small_graphs(graphs: Sequence[Graph], count: int, folder: Path) -> Iterator[Graph]:
    """Half of them from the first graph."""
    dice = random.Random(0)
    for number in range(count):
        graph = dice.choice(graphs[1:] or graphs) if number % 2 else graphs[0]
        write_graph(_nodes(graph, dice), folder / str(number))
        yield Graph(folder / str(number))


def _nodes(graph: Graph, dice: random.Random) -> Iterator[Node]:
    """A few groups of entities that share an edge, their namesakes, and what those point at."""
    subjects, (_, objects) = graph.edges.owners(), graph.edges.columns
    chosen: set[int] = set()
    for _ in range(dice.choice(GROUPS)):
        group = subjects[objects == objects[dice.randrange(len(objects))]].tolist()
        chosen.update(dice.sample(group, min(len(group), dice.choice(GROUP_SIZES))))
    keys = [key for entity in sorted(chosen) if dice.random() < 0.3 for key in graph.names(entity)]
    chosen.update(entity for key in keys for entity, _ in graph.senses(key)[:3])
    share = dice.choice(KEPT_PREDICATES)
    kept = {name for name in graph.predicates if dice.random() < share} | {TYPE}
    kept.update([SUBCLASS] * dice.randrange(2))
    waiting, done = sorted(chosen), set(chosen)
    while waiting:
        entity = waiting.pop()
        wanted = kept if entity in chosen else kept & {TYPE, SUBCLASS}
        edges = [(p, to) for p, to in graph.edges.pairs(entity) if graph.predicates[p] in wanted]
        facts = [(graph.predicates[p], value) for p, value in graph.facts(entity)]
        names, lent = graph.names(entity), dice.random() < LENT
        yield Node(
            graph.identifier(entity),
            graph.label(entity),
            synonyms=[] if lent else names,
            borrowed=names if lent else [],
            edges=[(graph.predicates[p], graph.identifier(to)) for p, to in edges],
            facts=[fact for fact in facts if fact[0] in wanted],
        )
        fresh = sorted({to for _, to in edges} - done)
        done.update(fresh)
        waiting += fresh
