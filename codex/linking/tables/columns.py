"""The evidence of a column: what a candidate has in common with the other cells' entities."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from math import log, log1p

from codex.kg.index import SMOOTHING
from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.linking.tables.grid import Name
from codex.linking.tables.profiles import Profiles

MIN_VOTE = 0.02
NO_WORD = ""
MOST = 0.85  # of the words of a cell or a name; columns tend to shorten all their names alike
TYPES, PREDICATES, ROLES, NEIGHBOURS, WORDS, SHAPES, ENTITIES = range(7)

Traits = tuple[Collection[Hashable], ...]
Tally = list[defaultdict[Hashable, float]]


def rarity(count: int, graph: Graph) -> float:
    """From 1 for what one entity has, to 0 for what all have."""
    total = len(graph) + SMOOTHING
    return max(0.0, 1 - log1p(count) / log(total))


def mean_scores(name: Name) -> list[float]:
    if len(name.slots) == 1:
        return name.slots[0].scores
    return [sum(each) / len(each) for each in zip(*(s.scores for s in name.slots), strict=True)]


class Peers:
    """The traits of a column's candidates, each weighed by its score."""

    def __init__(self, names: Sequence[Name], graph: Graph, profiles: Profiles) -> None:
        self.graph, self.profiles, self.size = graph, profiles, len(names)
        self.traits = {name: self._traits(name) for name in names}
        self.scores = {name: mean_scores(name) for name in names}
        self.tally = self._tally(names)
        self.voters = sum(map(sum, self.scores.values()))
        self.leading = [
            sorted(tally, key=tally.__getitem__, reverse=True)[:1] for tally in self.tally
        ]
        self.type_weight = {
            kind: rarity(graph.members[kind], graph) ** 2  # type: ignore[call-overload]
            for kind in self.tally[TYPES]
        }
        self.norms = [
            sum(self.type_weight[kind] * vote**2 for kind, vote in self.tally[TYPES].items()),
            *(sum(vote**2 for vote in self.tally[sort].values()) for sort in (PREDICATES, ROLES)),
        ]

    def _traits(self, name: Name) -> list[Traits]:
        words = name_key(name.text).lower().split()
        traits: list[Traits] = []
        for candidate in name.candidates:
            profile = self.profiles(candidate.entity)
            added = profile.words.difference(words) or (NO_WORD,)  # `Lake`, `(novel)`
            traits.append(
                (
                    profile.types,
                    profile.predicates,
                    profile.roles,
                    profile.neighbours,
                    added,
                    ((candidate.of_query > MOST, candidate.of_name > MOST),),
                    (candidate.entity,),
                )
            )
        return traits

    def _tally(self, names: Sequence[Name]) -> Tally:
        tally: Tally = [defaultdict(float) for _ in range(ENTITIES + 1)]
        for name in names:
            for traits, score in zip(self.traits[name], self.scores[name], strict=True):
                if score >= MIN_VOTE:
                    for votes, each in zip(tally, traits, strict=True):
                        for trait in each:
                            votes[trait] += score
        return tally

    def features(self, name: Name) -> Iterator[list[float]]:
        """For each candidate. The name's own votes are left out."""
        own = self._tally([name])
        others = self.voters - sum(self.scores[name])
        voters = others + 0.3

        def shares(sort: int, traits: Collection[Hashable]) -> dict[Hashable, float]:
            votes, mine = self.tally[sort], own[sort]
            return {t: (votes[t] - mine.get(t, 0)) / voters for t in traits if t in votes}

        of_column = [
            log1p(others),
            others / max(1, self.size - 1),
            *(sum(shares(sort, self.leading[sort]).values()) for sort in (TYPES, ROLES, WORDS)),
        ]
        scale = (self.voters + 0.3) ** 2
        for candidate, traits in zip(name.candidates, self.traits[name], strict=True):
            types, predicates, roles, neighbours, words, shape, same = map(shares, range(7), traits)
            common = sum(self.type_weight[kind] * share for kind, share in types.items())
            ties = [
                share * rarity(self.graph.degree[entity], self.graph)  # type: ignore[call-overload]
                for entity, share in neighbours.items()
            ]
            direct = self.profiles(candidate.entity).direct_types
            yield [
                max((types.get(kind, 0) for kind in direct), default=0),
                max(types.values(), default=0),
                min(2, common / (self.norms[0] / scale + 0.02)),
                sum(predicates.values()) / (len(traits[PREDICATES]) + 0.5),
                min(2, sum(predicates.values()) / (self.norms[1] / scale + 0.3)),
                max(roles.values(), default=0),
                min(2, sum(roles.values()) / (self.norms[2] / scale + 0.3)),
                max(0, max(ties, default=0)) ** 0.5,
                log1p(sum(ties)),
                max(neighbours.values(), default=0),
                sum(words.values()) / len(traits[WORDS]),
                max(words.values(), default=0),
                sum(shape.values()),
                min(1, sum(same.values()) * voters),
                *of_column,
            ]
