"""Train TransE, RotatE, DistMult or ComplEx on a graph's edges, in NumPy.

Each family turns one end of an edge and its predicate into a query, and scores entities against
it. As in PyTorch-BigGraph, a chunk of edges shares its wrong answers, so scoring is one matrix
product; the loss is the softmax's, and each row has its own Adagrad rate.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codex.kg.arrays import Ints
from codex.kg.recipe import Family, Recipe
from codex.kg.store import Graph

Floats = NDArray[np.float32]
BY_DISTANCE = ("transe", "rotate")  # the others score by the dot product

CHUNK = 32  # edges that share wrong answers: the answers of another chunk, and as many at random
BATCH = 2048
RATE = 0.25
PREDICATE_RATE = 0.05
DECAY = 0.03  # without it, entities with the same edges drift apart in unused directions
SPREAD = 0.05  # of the first values
MIN_STEPS = 300  # a small graph gets more epochs
HELD_OUT_SHARE = 0.05
MAX_HELD_OUT = 1000


class Embedding(NamedTuple):
    family: Family
    entities: Floats
    predicates: Floats


def edge_table(graph: Graph) -> Ints:
    """Subject, predicate and object, one edge a row."""
    return np.stack([graph.edges.owners(), *graph.edges.columns], axis=1, dtype=np.int32)


def hold_out(edges: Ints, seed: int) -> tuple[Ints, Ints]:
    """Edges to train on, and a few to test on whose ends keep other edges."""
    degree = np.bincount(edges[:, ::2].ravel())
    [spare] = np.nonzero((degree[edges[:, ::2]] > 2).all(axis=1))
    size = min(MAX_HELD_OUT, int(HELD_OUT_SHARE * len(spare)))
    chosen = np.random.default_rng(seed).choice(spare, size, replace=False)
    return np.delete(edges, chosen, axis=0), edges[chosen]


def train(edges: Ints, entities: int, recipe: Recipe) -> Embedding:
    random = np.random.default_rng(recipe.seed)
    vectors = SPREAD * random.standard_normal((entities, recipe.dimensions), dtype=np.float32)
    predicates = np.zeros((edges[:, 1].max() + 1, recipe.dimensions), dtype=np.float32)
    if recipe.family != "transe":  # start as the identity
        predicates[:, :: 1 if recipe.family == "distmult" else 2] = 1
    model = Embedding(recipe.family, vectors, predicates)
    squares = np.zeros(entities, dtype=np.float32), np.zeros(len(predicates), dtype=np.float32)
    size = CHUNK * min(BATCH // CHUNK, 2 + len(edges) // (16 * CHUNK))
    steps = -(-len(edges) // size)
    for _ in range(max(recipe.epochs, MIN_STEPS // steps)):
        order = np.resize(random.permutation(len(edges)), (steps, size))
        for rows in order:
            backwards = bool(random.integers(2))
            _step(model, squares, edges.take(rows, axis=0), backwards, random)
    return model


def _step(
    model: Embedding,
    squares: tuple[Floats, Floats],
    batch: Ints,
    backwards: bool,
    random: "np.random.Generator",
) -> None:
    given, predicate, answer = batch.T[::-1] if backwards else batch.T
    chance = random.integers(len(model.entities), size=len(batch))
    rows = np.concatenate([given, answer, chance])
    vectors = model.entities.take(rows, axis=0)
    start, right, anyone = vectors.reshape(3, -1, CHUNK, vectors.shape[1])
    operator = _operators(model, predicate, backwards).reshape(start.shape)
    query = _apply(model.family, start, operator)
    wrong = np.concatenate([np.roll(right, 1, axis=0), anyone], axis=1)

    # The closeness of q and t is q·t, less half of t·t if it is a distance.
    half = np.float32(0.5 * (model.family in BY_DISTANCE))
    scores = query @ wrong.transpose(0, 2, 1) - half * _dot(wrong, wrong)[:, None]
    scores -= (_dot(query, right) - half * _dot(right, right))[..., None]
    blame = np.exp(scores.clip(-30, 30, out=scores), out=scores)
    answers = answer.reshape(-1, CHUNK)
    blame[..., :CHUNK] *= answers[..., None] != np.roll(answers, 1, axis=0)[:, None]
    total = blame.sum(axis=2, keepdims=True)
    blame /= 1 + total
    miss = total / (1 + total)

    of_query = blame @ wrong - miss * right
    of_right = miss * (2 * half * right - query)
    of_wrong = blame.transpose(0, 2, 1) @ query - 2 * half * blame.sum(axis=1)[..., None] * wrong
    of_right += np.roll(of_wrong[:, :CHUNK], -1, axis=0)
    if model.family == "transe":
        of_start = of_operator = of_query
    else:
        of_start = _apply(model.family, of_query, _inverse(model.family, operator))
        of_operator = _apply(model.family, of_query, _inverse(model.family, start))
    gradient = np.concatenate([of_start, of_right, of_wrong[:, CHUNK:]]).reshape(vectors.shape)
    gradient[: 2 * len(batch)] += DECAY * vectors[: 2 * len(batch)]
    _descend(model.entities, squares[0], rows, gradient, RATE)
    of_operator = of_operator.reshape(len(batch), -1)
    of_predicate = _inverse(model.family, of_operator) if backwards else of_operator
    _descend(model.predicates, squares[1], predicate, of_predicate, PREDICATE_RATE)
    if model.family == "rotate":
        turns = model.predicates.view(np.complex64)
        turns /= abs(turns)


def _descend(table: Floats, squares: Floats, rows: Ints, gradient: Floats, rate: float) -> None:
    """One step of Adagrad, on the sum of each row's gradients."""
    order = rows.argsort(kind="stable")
    rows, gradient = rows[order], gradient.take(order, axis=0)
    again = np.concatenate(([False], rows[1:] == rows[:-1]))
    rows, summed = rows[~again], gradient[~again]
    # Flat, since that is the fast path of `at`; and only for repeats, which are few.
    width = table.shape[1]
    places = ((~again).cumsum()[again, None] - 1) * width + np.arange(width)
    np.add.at(summed.ravel(), places.ravel(), gradient[again].ravel())
    squares[rows] += _dot(summed, summed) / width
    table[rows] = (
        table.take(rows, axis=0) - summed * (rate / np.sqrt(squares[rows] + 1e-3))[:, None]
    )


def _dot(first: Floats, second: Floats) -> Floats:
    product: Floats = np.einsum("...i,...i->...", first, second)
    return product


def _operators(model: Embedding, predicate: Ints, backwards: bool) -> Floats:
    operators = model.predicates.take(predicate, axis=0)
    return _inverse(model.family, operators) if backwards else operators


def _apply(family: Family, vectors: Floats, operators: Floats) -> Floats:
    if family == "transe":
        return vectors + operators
    if family == "distmult":
        return vectors * operators
    return (vectors.view(np.complex64) * operators.view(np.complex64)).view(np.float32)


def _inverse(family: Family, operators: Floats) -> Floats:
    """What leads from an edge's object back to its subject."""
    if family == "transe":
        return -operators
    if family == "distmult":
        return operators
    return operators.view(np.complex64).conj().view(np.float32)


def link_prediction(model: Embedding, tests: Ints, known: Ints) -> dict[str, float]:
    """How the objects of held-out edges rank among all entities but the known right ones."""
    vectors = model.entities
    offset = 0.5 * (model.family in BY_DISTANCE) * _dot(vectors, vectors)
    queries = _apply(model.family, vectors[tests[:, 0]], _operators(model, tests[:, 1], False))
    subjects = np.ascontiguousarray(known[:, 0])
    ranks = []
    for first in range(0, len(tests), CHUNK):
        rows = slice(first, first + CHUNK)
        for edge, scores in zip(tests[rows], queries[rows] @ vectors.T - offset, strict=True):
            own = known[subjects.searchsorted(edge[0]) : subjects.searchsorted(edge[0], "right")]
            scores[own[own[:, 1] == edge[1], 2]] = -np.inf
            ranks.append(np.count_nonzero(scores >= scores[edge[2]]))
    rank = np.array(ranks)
    return {
        "held_out": len(tests),
        "mrr": float((1 / rank).mean()),
        **{f"hits@{limit}": float((rank <= limit).mean()) for limit in (1, 10)},
    }
