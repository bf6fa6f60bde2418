"""Look a name up, with no context."""

from typing import NamedTuple

from codex.kg.store import Graph
from codex.linking.candidates import find_candidates
from codex.linking.wording import cell_wordings


class Hit(NamedTuple):
    id: str
    label: str
    fit: float  # of its name, from 0 to 1; no probability
    types: list[str]
    description: str | None


def search_graph(text: str, graph: Graph, limit: int) -> list[Hit]:
    """The best fit first, and of two that fit alike the better known."""
    return [
        Hit(
            graph.identifier(candidate.entity),
            graph.label(candidate.entity),
            round(candidate.fit, 2),
            [graph.label(kind) for kind in graph.direct_types(candidate.entity)],
            graph.description(candidate.entity),
        )
        for candidate in find_candidates(text, cell_wordings(text, "", graph), graph, limit)[:limit]
    ]
