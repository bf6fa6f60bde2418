"""Train the ranker of mentions' candidates, on annotated abstracts and on invented mentions."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import numpy as np

from codex.corpora.links import GoldMention, annotated, gold_mentions
from codex.corpora.pubtator import Abstract
from codex.kg.build import write_graph
from codex.kg.names import name_key
from codex.kg.nodes import Node
from codex.kg.store import Graph, Sense, Standing
from codex.kg.terms import SUBCLASS, TYPE, TYPE_PREFIX
from codex.linking.mentions import weigh
from codex.linking.mentions.features import Mention
from codex.linking.ranker import Rankers
from codex.linking.target import Target
from codex.training.invented_tables import mistyped
from codex.training.ranker import Choice, fit, pairwise

UNITS = 24
STEPS = 3000
INVENTED_PER_TYPE = 400
INVENTED_WEIGHT = 0.5
MISSING = 0.25  # the share of invented mentions whose entity is hidden
TYPOS = 0.07
MIN_TYPO_LENGTH = 8


def train_mention_ranker(abstracts: Sequence[Abstract], graph: Graph) -> Rankers:
    choices = [c for each in abstracts for c in choices_of(gold_mentions(each), Target(graph))]
    choices += invented_choices(graph, INVENTED_PER_TYPE)
    plain = list(_plain_diseases(graph))
    for learned, asked in ((abstracts[::2], abstracts[1::2]), (abstracts[1::2], abstracts[::2])):
        choices += _choices_in_new_graph(plain, learned, asked)
    return {"mentions": fit(choices, pairwise, UNITS, STEPS)}


def _plain_diseases(graph: Graph) -> Iterator[Node]:
    """As a curator's graph may be: with no lent names, so that more mentions must be sought."""
    diseases = {entity for entity in range(len(graph)) if "disease" in graph.entity_types(entity)}
    for entity in sorted(diseases):
        own = [n for n in graph.names(entity) if Sense(entity, Standing.SYNONYM) in graph.senses(n)]
        parents = diseases.intersection(graph.objects(entity, SUBCLASS))
        edges = [(SUBCLASS, graph.identifier(parent)) for parent in sorted(parents)]
        yield Node(graph.identifier(entity), graph.label(entity), own, edges=edges)


def _choices_in_new_graph(
    nodes: Sequence[Node], learned: Sequence[Abstract], asked: Sequence[Abstract]
) -> Iterator[Choice]:
    """Unlike the built-in graph, this one keeps all that its annotators say."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        write_graph(nodes, Path(folder), documents=[annotated(a, "disease") for a in learned])
        target = Target(Graph(Path(folder)))
        for abstract in asked:
            golds = [gold for gold in gold_mentions(abstract) if gold.mention.type == "disease"]
            yield from choices_of(golds, target)


def choices_of(golds: Sequence[GoldMention], target: Target, weight: float = 1) -> Iterator[Choice]:
    """For the mentions of one document, which the graph must not have learned from."""
    found, features = weigh([gold.mention for gold in golds], target)
    ends = np.cumsum([len(candidates) for candidates in found])
    for gold, candidates, rows in zip(golds, found, np.split(features, ends[:-1]), strict=False):
        # MeSH has since replaced some of the corpora's concepts, so what is right is unknown.
        current = all(target.graph.entity(concept) is not None for concept in gold.concepts)
        if candidates and current:
            right = [(target.graph.identifier(c.entity),) == gold.concepts for c in candidates]
            yield Choice(rows, right, weight)


def invented_choices(graph: Graph, per_type: int, seed: int = 0) -> Iterator[Choice]:
    """Labels of the graph, drawn as often as they are well known, among their neighbours' labels.

    They teach what the abstracts cannot: namesakes, typos, and symbols that the graph lacks.
    """
    dice = random.Random(seed)
    subjects, (predicates, objects) = graph.edges.owners(), graph.edges.columns
    typing = predicates == graph.predicate(TYPE)
    for kind in np.unique(objects[typing]).tolist():
        pool = subjects[typing & (objects == kind)].tolist()
        weights = list(accumulate(min(1 + graph.degree[entity], 100) for entity in pool))
        name = graph.identifier(kind).removeprefix(TYPE_PREFIX)
        count = min(len(pool), per_type * (3 if name in ("chemical", "disease") else 1))
        draws = dice.choices(pool, cum_weights=weights, k=count)
        for entity in filter(graph.names, draws):
            for each in (entity, *_namesakes(entity, graph, dice)):
                yield from _invented(each, name, graph, dice)


def _namesakes(entity: int, graph: Graph, dice: random.Random) -> list[int]:
    """More draws among the bearers of its label, if it has namesakes of its type."""
    types = graph.entity_types(entity)
    senses = graph.senses(name_key(graph.label(entity)))
    same = [
        e
        for e, _ in senses
        if graph.label(e) == graph.label(entity) and graph.entity_types(e) == types
    ]
    return dice.choices(same, [1 + graph.degree[e] for e in same], k=6) if len(same) > 1 else []


def _written(entity: int, kind: str, graph: Graph, dice: random.Random) -> tuple[str, bool]:
    """A way to write its name, or else a new name that merely looks like it."""
    own = [key for key in graph.names(entity) if len(graph.senses(key)) == 1]
    name = dice.choice(own) if own and dice.random() < 0.4 else graph.label(entity)
    first, _, rest = name.partition(" ")
    luck, long = dice.random(), len(name) >= MIN_TYPO_LENGTH
    if kind == "species" and rest.isalpha() and luck < 0.4:
        return f"{first[0].upper()}. {rest}", True
    if kind == "disease" and luck > 0.88:
        return f"{dice.choice(('severe', 'mild', 'recurrent', 'chronic'))} {name.lower()}", True
    if kind == "disease" and luck > 0.78 and rest.isalpha() and first.isalpha():
        return f"{rest} of the {first}".lower(), True
    if long and luck < TYPOS:
        return mistyped(name, dice), True
    if long and luck < 2 * TYPOS and rest.isalpha():
        return f"{rest} {first}", True
    if long and luck < 5 * TYPOS and not rest:
        cut = dice.choice((2, 3))
        coined = "".join(dice.choices(ascii_lowercase, k=cut)) + name[cut:]
        return (name, True) if graph.senses(name_key(coined)) else (coined, False)
    return name, True


def _invented(entity: int, kind: str, graph: Graph, dice: random.Random) -> Iterator[Choice]:
    identifier = graph.identifier(entity)
    name, known = _written(entity, kind, graph, dice)
    alone = len(graph.senses(name_key(name))) <= 1
    hidden = {name_key(name): {identifier: False}} if alone and dice.random() < MISSING else {}
    near = [other for other in graph.edges.values(entity, 1) if graph.names(other)]
    near = [other for other in near[:3] if dice.random() < 0.6]
    noise = dice.choices(range(len(graph)), k=dice.choice((0, 2, 8)))
    context = " ".join(map(graph.label, [*near, *noise]))
    near = near[: dice.choice((0, 3))]  # at times they are words of the context and no mentions
    golds = [GoldMention(Mention(name, kind, context), (identifier,) if known else (), 1)]
    # With an unknown concept, the neighbours serve as company and are not learned from.
    golds += [GoldMention(Mention(graph.label(other), kind), ("",), 1) for other in near]
    yield from choices_of(golds, Target(graph, feedback=hidden), INVENTED_WEIGHT)
