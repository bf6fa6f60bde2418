"""Inference on linear chains, many at once.

The chains lie end to end in `emissions` (positions × labels) and `lengths` says where they part.
`transitions[a, b]` scores label b after label a. Each step advances every chain that is still
running, so Python's cost follows the longest chain and not the number of chains.
"""

from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
Indices = NDArray[np.intp]

STEPS_UNSCALED = 3  # so few cannot leave the range of a double


def viterbi(emissions: Scores, transitions: Scores, lengths: Indices) -> Indices:
    """The label of each position on its chain's best path."""
    order, steps = _by_step(lengths)
    best = emissions[order]
    for before, now in pairwise(steps):
        so_far = best[before][: now.stop - now.start].T
        best[now] += (so_far[:, :, None] + transitions[:, None, :]).max(axis=0)
    # Right for the last position of a chain; the others are settled from their successors.
    path = best.argmax(axis=1)
    for after, now in pairwise(reversed(steps)):
        running = slice(now.start, now.start + after.stop - after.start)
        path[running] = (best[running] + transitions.T[path[after]]).argmax(axis=1)
    labels: Indices = np.empty_like(path)
    labels[order] = path
    return labels


def marginals(emissions: Scores, transitions: Scores, lengths: Indices) -> Scores:
    """The probability of each label at each position."""
    return posteriors(emissions, transitions, lengths)[0]


def posteriors(emissions: Scores, transitions: Scores, lengths: Indices) -> tuple[Scores, Scores]:
    """The marginals, and the odds that a position and all after it give to each label there.

    By the forward-backward algorithm.
    """
    order, steps = _by_step(lengths)
    odds = _normalised(np.exp(emissions.take(order, axis=0), dtype=np.float64))
    moves = np.exp(transitions, dtype=np.float64)
    forward, onward = odds.copy(), odds.copy()
    for step, (before, now) in enumerate(pairwise(steps)):
        reached = forward[before.start : before.start + now.stop - now.start] @ moves
        forward[now] *= reached if step % STEPS_UNSCALED else _normalised(reached)
    for step, (after, now) in enumerate(pairwise(reversed(steps))):
        running = slice(now.start, now.start + after.stop - after.start)
        ahead = onward[after] @ moves.T
        if not step % STEPS_UNSCALED:
            ahead = _normalised(ahead)
        onward[running] *= ahead
        forward[running] *= ahead
    back = np.empty_like(order)
    back[order] = np.arange(len(order))
    probabilities, onwards = (
        _normalised(each).astype(np.float32).take(back, axis=0) for each in (forward, onward)
    )
    return probabilities, onwards


def positions(lengths: Indices) -> Indices:
    """How far along its own chain each position is."""
    starts: Indices = np.repeat(lengths.cumsum() - lengths, lengths)
    return np.arange(len(starts)) - starts


def places_apart(lengths: Indices, margin: int) -> tuple[Indices, int]:
    """Where each position lies if each chain has blank ones around it, and the size of it all."""
    chains = np.repeat(np.arange(1, len(lengths) + 1), lengths)
    return np.arange(len(chains)) + margin * chains, len(chains) + margin * (len(lengths) + 1)


def _by_step(lengths: Indices) -> tuple[Indices, list[slice]]:
    """An order with all first positions, then all second ones, and the slice of each step.

    Longer chains come first within a step, so those that go on are a prefix of it.
    """
    step = positions(lengths)
    order = np.lexsort((-np.repeat(lengths, lengths), step))
    bounds = [0, *np.bincount(step).cumsum().tolist()]
    return order, [slice(start, stop) for start, stop in pairwise(bounds)]


def _normalised(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    totals: NDArray[np.float64] = rows @ _ones(
        rows.shape[1]
    )  # far quicker than a sum of short rows
    return rows / totals


@cache
def _ones(size: int) -> NDArray[np.float64]:
    return np.ones((size, 1))
