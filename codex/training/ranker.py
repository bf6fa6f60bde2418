"""Fit a `Ranker`, by pairs of candidates (Joachims 2002) or by whole lists."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from codex.geometry import Floats
from codex.kg.arrays import Ints
from codex.linking.ranker import Ranker, chances

BATCH = 128  # lists
FITS = 5
RATE = 0.01
DECAY = 5e-4


class Choice(NamedTuple):
    """One name's candidates. Where none is right, the answer is no link."""

    features: Floats
    right: Sequence[bool]
    weight: float = 1.0  # how often it is drawn


class Batch(NamedTuple):
    features: Floats
    right: "np.ndarray[tuple[int], np.dtype[np.bool]]"
    groups: Ints


Loss = Callable[[Floats, Batch], Floats]
"""Gives the gradient by the logits."""


def listwise(logits: Floats, batch: Batch) -> Floats:
    """The log loss of the right answer, so that scores are probabilities."""
    chance = chances(logits, batch.groups)
    wanted = chance * batch.right
    wanted /= np.bincount(batch.groups, wanted)[batch.groups] + 1e-30
    return (chance - wanted).astype(np.float32)


def pairwise(logits: Floats, batch: Batch) -> Floats:
    """The logistic loss of the right answer against each other one; "none" has the logit 0."""
    groups, right = batch.groups, batch.right
    rights = np.bincount(groups, right)[groups]
    answer = np.bincount(groups, logits * right)[groups] / rights.clip(1)
    slips = ~right * _sigmoid(logits - answer)
    pull = np.bincount(groups, slips)[groups] + _sigmoid(-answer)
    gradient: Floats = (slips - right * pull / rights.clip(1)).astype(np.float32)
    return gradient


def _sigmoid(values: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(values / 2)


def fit(choices: Sequence[Choice], loss: Loss, units: int, steps: int = 2000) -> Ranker:
    """The mean of several fits, which is steadier than one where examples are few.

    After pairwise fits, a scale and a bias are fitted that make the scores probabilities.
    """
    fits = [_descend(choices, loss, units, steps, seed) for seed in range(FITS)]
    linear, bias, hidden, hidden_bias, output = zip(*fits, strict=True)
    ranker = Ranker(
        np.mean(linear, axis=0),
        np.mean(bias, axis=0),
        np.hstack(hidden),
        np.hstack(hidden_bias),
        np.hstack(output) / FITS,
    )
    if loss is listwise:
        return ranker
    scored = [
        choice._replace(features=ranker.logits(choice.features)[:, None]) for choice in choices
    ]
    [scale], shift, *_ = _descend(scored, listwise, 0, steps, start=_spread(scored))
    return ranker._replace(
        linear=ranker.linear * scale, output=ranker.output * scale, bias=ranker.bias * scale + shift
    )


def _spread(choices: Sequence[Choice]) -> float:
    return float(np.concatenate([choice.features for choice in choices]).std())


def _descend(
    choices: Sequence[Choice], loss: Loss, units: int, steps: int, seed: int = 0, start: float = 0
) -> Ranker:
    """Adam on standardised features, whose scaling is then folded into the weights."""
    random = np.random.default_rng(seed)
    features = np.concatenate([choice.features for choice in choices])
    mean, spread = features.mean(axis=0), features.std(axis=0).clip(0.05)
    features = (features - mean) / spread
    right = np.concatenate([choice.right for choice in choices])
    sizes = np.array([len(choice.right) for choice in choices])
    firsts = sizes.cumsum() - sizes
    likelihood = np.cumsum([choice.weight for choice in choices])
    width = features.shape[1]
    ranker = Ranker(
        np.full(width, start, np.float32),
        np.zeros(1, np.float32),
        random.standard_normal((width, units), np.float32) / np.float32(width**0.5),
        np.zeros(units, np.float32),
        random.standard_normal(units, np.float32) / 10,
    )
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in ranker]
    for step in range(steps):
        lists = likelihood.searchsorted(random.random(BATCH) * likelihood[-1])
        groups = np.repeat(np.arange(BATCH), sizes[lists])
        rows = (
            np.arange(len(groups)) + (firsts[lists] - sizes[lists].cumsum() + sizes[lists])[groups]
        )
        gradients = _gradients(ranker, Batch(features[rows], right[rows], groups), loss)
        rate = RATE * min(1 - step / steps, (step + 1) / 100)
        for part, gradient, (first, second) in zip(ranker, gradients, moments, strict=True):
            gradient += DECAY * part
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            part -= rate * first / (np.sqrt(second) + 1e-8)
    linear, hidden = ranker.linear / spread, ranker.hidden / spread[:, None]
    bias, hidden_bias = ranker.bias - mean @ linear, ranker.hidden_bias - mean @ hidden
    return Ranker(linear, bias, hidden, hidden_bias, ranker.output)


def _gradients(ranker: Ranker, batch: Batch, loss: Loss) -> Ranker:
    units = np.maximum(batch.features @ ranker.hidden + ranker.hidden_bias, 0)
    logits = batch.features @ ranker.linear + units @ ranker.output + ranker.bias
    slope = loss(logits, batch) / BATCH
    inner = np.outer(slope, ranker.output) * (units > 0)
    return Ranker(
        slope @ batch.features,
        slope.sum(keepdims=True),
        batch.features.T @ inner,
        inner.sum(axis=0),
        slope @ units,
    )
