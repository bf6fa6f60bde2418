"""A graph to link to, with its embedding and with what its user has said about earlier links."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from codex.document import Alternative, Link
from codex.kg.catalog import open_graph
from codex.kg.feedback import NOTHING, read_feedback
from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.kg.vectors import Vectors, open_vectors
from codex.linking.candidates import Candidate, candidate_for
from codex.linking.settings import Linking
from codex.resources import BUILTIN

RUNNERS_UP = 3
MIN_RUNNER_UP = 0.005


@dataclass(frozen=True)
class Target:
    graph: Graph
    vectors: Vectors | None = None
    feedback: Mapping[str, Mapping[str, bool]] = field(default_factory=dict)  # by key and id
    thesaurus: Graph | None = None  # knows names that the graph lacks

    def reviewed(self, name: str, candidates: list[Candidate]) -> list[Candidate]:
        """Without the entities that the user has rejected for a name, and with those confirmed."""
        verdicts = self.feedback.get(name_key(name), {})
        if verdicts.get(NOTHING):
            return []
        for identifier, right in verdicts.items():
            entity = self.graph.entity(identifier)
            if not right:
                candidates = [candidate for candidate in candidates if candidate.entity != entity]
            elif entity is not None and all(c.entity != entity for c in candidates):
                candidates = [
                    *candidates,
                    candidate_for(name_key(name).lower(), entity, self.graph),
                ]
        return candidates

    def confirms(self, name: str, entity: int) -> bool:
        verdicts = self.feedback and self.feedback.get(name_key(name))
        return bool(verdicts and verdicts.get(self.graph.identifier(entity)))

    def link(self, ranked: Sequence[tuple[int, float]], min_score: float) -> Link | None:
        """The link to the first of the entities, if its score is high enough."""
        if not ranked or ranked[0][1] <= min_score:
            return None
        best, *others = (
            Alternative(
                id=self.graph.identifier(entity),
                label=self.graph.label(entity),
                score=round(score, 2),
            )
            for place, (entity, score) in enumerate(ranked[: 1 + RUNNERS_UP])
            if not place or score >= MIN_RUNNER_UP
        )
        return Link(id=best.id, label=best.label, score=best.score, runners_up=others)


def target_of(graph: Graph, linking: Linking) -> Target:
    vectors = open_vectors(graph, linking.embedding) if linking.radar else None
    return Target(graph, vectors, read_feedback(graph.name), thesaurus_for(graph))


def thesaurus_for(graph: Graph) -> Graph | None:
    return None if graph.is_general else open_graph(BUILTIN)
