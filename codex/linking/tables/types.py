"""The type of each column: by majority vote, or by a learned ranking and simulated annealing."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from math import exp, log1p
from statistics import pstdev

import numpy as np

from codex.kg.embedding import Floats
from codex.kg.names import name_key
from codex.kg.store import Graph
from codex.kg.terms import SUBCLASS, TYPE
from codex.linking.ranker import Ranker, grouped_chances
from codex.linking.tables.columns import rarity
from codex.linking.tables.grid import Name
from codex.linking.tables.profiles import profiles_of
from codex.linking.tables.scoring import Scoring
from codex.linking.target import Target
from codex.linking.wording import Route

MAJORITY = 0.5
MIN_SHARE = 0.2  # of the entities with a type, for a type to be weighed at all
MIN_CHANCE = 0.3  # that some type of those weighed is right
SAMPLE = 40  # names
FINALISTS = 5
AGREEMENT = 0.3  # the weight of two columns' agreement, against the chances of their types
STEPS_PER_COLUMN = 60
HEAT = 0.3

Linked = Mapping[int, int]
"""A column's entities, by row."""


def votes(entities: Sequence[int], graph: Graph) -> Counter[int]:
    return Counter(kind for entity in entities for kind in sorted(graph.types(entity)))


def majority_type(column: Linked, graph: Graph) -> int | None:
    """The narrowest type that most of the entities with a type have."""
    typed = [entity for entity in set(column.values()) if graph.types(entity)]
    held = [kind for kind, count in votes(typed, graph).items() if count > MAJORITY * len(typed)]
    return _narrowest(held, graph)


def _narrowest(kinds: Sequence[int], graph: Graph) -> int | None:
    return min(kinds, key=lambda kind: (-len(graph.ancestors(kind)), kind), default=None)


def type_features(
    column: Linked, names: Collection[Name], header: str, caption: str, target: Target
) -> tuple[list[int], Floats]:
    """The types worth weighing, each with the five features of the CODE report and others."""
    entities, graph = sorted(set(column.values())), target.graph
    counts, size = votes(entities, graph), max(1, len(entities))
    direct = Counter(kind for entity in entities for kind in graph.direct_types(entity))
    typed = max(1, sum(bool(graph.types(entity)) for entity in entities))
    below: defaultdict[int, list[int]] = defaultdict(list)
    for kind, count in counts.items():
        for parent in graph.objects(kind, SUBCLASS):
            below[parent].append(count)
    in_header, in_caption = _named_types(header, graph), _named_types(caption, graph)
    in_labels = Counter(k for entity in entities for k in _named_types(graph.label(entity), graph))
    unknown = 1 - min(1, typed / len(names))
    guesses = [
        _by_qualifiers(names, graph) if unknown > MAJORITY else None,
        _by_thesaurus(names, target) if unknown > MAJORITY else None,
    ]
    kinds = sorted(
        {kind for kind, n in counts.items() if n >= MIN_SHARE * typed}
        | {guess for guess in guesses if guess is not None}
        | in_header
        | (in_caption & (counts.keys() | in_labels.keys()))
        | {kind for kind, n in in_labels.items() if n >= MIN_SHARE**2 * size}
    )
    rows = [
        [
            counts[kind] / size,  # number of entities
            kind in in_header,  # column header
            (counts[kind] - max(below[kind], default=0)) / typed,  # increase of entities
            rarity(graph.members[kind], graph),  # inverse document frequency
            1 / (1 + pstdev(below[kind] or [0]) / log1p(typed)),  # layer variance
            counts[kind] / typed,
            direct[kind] / typed,
            kind in in_caption,
            (in_labels[kind] / size) ** 0.5,
            (kind in in_header or kind in in_caption) * (1 - counts[kind] / size),
            (counts[kind] >= 0.75 * typed) * len(graph.ancestors(kind)) ** 0.5,
            counts[kind] / typed * unknown,
            *((kind == guess) * unknown for guess in guesses),
        ]
        for kind in kinds
    ]
    return kinds, np.array(rows, np.float32)


def _by_qualifiers(names: Collection[Name], graph: Graph) -> int | None:
    """The class that labels name in brackets, as `Dogma (film)` does, where it has no members."""
    profiles = profiles_of(graph)
    notes: Counter[str] = Counter()
    for name in names:
        bearers = (profiles(c.entity) for c in name.candidates if c.route <= Route.REWORDED)
        notes.update(sorted({each.qualifier for each in bearers if not each.types} - {""}))
    named = (_named_types(note, graph) for note, count in notes.most_common(3) if count > 1)
    return next((min(kinds) for kinds in named if kinds), None)


def _by_thesaurus(names: Collection[Name], target: Target) -> int | None:
    """The narrowest class that the thesaurus puts most names under, or their last words."""
    if not (thesaurus := target.thesaurus):
        return None
    sample = [name_key(name.text) for name in list(names)[:: 1 + len(names) // SAMPLE]]
    found: list[set[int]] = []
    for key in sample:
        senses = thesaurus.senses(key) or thesaurus.senses(key.rpartition(" ")[2])
        above = {kind for entity, _ in senses for kind in thesaurus.ancestors(entity)}
        keys = (name_key(thesaurus.label(kind)) for kind in above)
        if kinds := {kind for each in keys for kind in _classes(each, target.graph)}:
            found.append(kinds)
    counts = Counter(kind for kinds in found for kind in kinds)
    least = max(MIN_SHARE * len(sample) / 2, 0.65 * len(found), 3)
    return _narrowest([kind for kind, count in counts.items() if count >= least], target.graph)


def _named_types(text: str, graph: Graph) -> set[int]:
    """The classes that a word or two of a text name."""
    words = name_key(text).lower().split()
    keys = [*words, *map(" ".join, pairwise(words))]
    return {kind for key in keys for kind in _classes(key, graph)}


def _classes(key: str, graph: Graph) -> list[int]:
    return [
        e
        for e, _ in graph.senses(key)
        if graph.members[e] or (graph.objects(e, SUBCLASS) and not graph.objects(e, TYPE))
    ]


def ranked_types(columns: Mapping[int, Linked], scoring: Scoring, ranker: Ranker) -> dict[int, int]:
    grid, graph = scoring.grid, scoring.graph
    potentials: dict[int, dict[int, float]] = {}
    for col, column in columns.items():
        kinds, features = type_features(
            column, scoring.names[col].values(), grid.headers[col], grid.caption, scoring.target
        )
        [chances] = grouped_chances(ranker.logits(features), [len(kinds)]) if kinds else [[]]
        if sum(chances) >= MIN_CHANCE:
            ranked = sorted(zip(kinds, chances, strict=True), key=lambda pair: -pair[1])
            potentials[col] = dict(ranked[:FINALISTS])
    return anneal(potentials, _agreements(columns, potentials, graph))


Agreements = Mapping[tuple[int, int], Mapping[tuple[int, int], float]]
"""For two columns and a type of each, the share of rows whose entities have them and are joined."""


def _agreements(
    columns: Mapping[int, Linked], potentials: Mapping[int, Mapping[int, float]], graph: Graph
) -> Agreements:
    agreements: defaultdict[tuple[int, int], defaultdict[tuple[int, int], float]]
    agreements = defaultdict(lambda: defaultdict(float))
    for col, kinds in potentials.items():
        for row, entity in columns[col].items():
            neighbours = set(graph.edges.values(entity, 1))
            for other in potentials.keys() - {col}:
                if (target := columns[other].get(row)) in neighbours:
                    for own in graph.types(entity) & kinds.keys():
                        for theirs in graph.types(target) & potentials[other].keys():
                            agreements[col, other][own, theirs] += 1 / len(columns[col])
    return agreements


def anneal(potentials: Mapping[int, Mapping[int, float]], agreements: Agreements) -> dict[int, int]:
    """The types with the highest sum of their own potentials and their agreements."""

    def worth(types: Mapping[int, int]) -> float:
        return sum(potentials[col][kind] for col, kind in types.items()) + AGREEMENT * sum(
            shares.get((types[col], types[other]), 0) for (col, other), shares in agreements.items()
        )

    best = state = {col: max(kinds, key=kinds.__getitem__) for col, kinds in potentials.items()}
    joined = sorted({col for pair in agreements for col in pair})
    dice, steps = random.Random(0), STEPS_PER_COLUMN * len(joined)
    most = now = worth(state)
    for step in range(steps):
        col = dice.choice(joined)
        trial = state | {col: dice.choice(list(potentials[col]))}
        gain = worth(trial) - now
        if gain >= 0 or dice.random() < exp(gain / (HEAT * (1 - step / steps))):
            state, now = trial, now + gain
            if now > most + 1e-9:
                best, most = state, now
    return best
