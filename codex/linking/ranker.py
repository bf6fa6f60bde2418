"""Learned scores for candidates, which compete with each other and with "none of them"."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from codex.geometry import Floats
from codex.kg.arrays import Ints
from codex.learn.modelfile import Model, load_model, save_model
from codex.resources import shipped

KIND = "linking/1"
MAX_LOGIT = 30
CONFIRMED = 25  # the log odds of what a user has confirmed
LEEWAY = 3  # for the evidence to choose among several that are confirmed


class Ranker(NamedTuple):
    """A linear function of the features, plus a hidden layer that may have no units."""

    linear: Floats
    bias: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats

    def logits(self, features: Floats) -> Floats:
        """The log odds of each candidate against none."""
        units = np.maximum(features @ self.hidden + self.hidden_bias, 0)
        logits: Floats = features @ self.linear + units @ self.output + self.bias
        return logits


Rankers = Mapping[str, Ranker]


def heeding(logits: Floats, confirmed: Sequence[bool]) -> Floats:
    return np.where(confirmed, CONFIRMED + logits.clip(-LEEWAY, LEEWAY), logits)


def chances(logits: Floats, groups: Ints) -> NDArray[np.float64]:
    """The probability of each candidate, given the number of the name that it is for."""
    odds = np.exp(logits.clip(-MAX_LOGIT, MAX_LOGIT), dtype=np.float64)
    return np.asarray(odds / (1 + np.bincount(groups, odds)[groups]))


def grouped_chances(logits: Floats, sizes: Sequence[int]) -> list[list[float]]:
    flat = chances(logits, np.repeat(np.arange(len(sizes)), sizes)).tolist()
    return [flat[start:stop] for start, stop in pairwise([0, *np.cumsum(sizes).tolist()])]


def save_rankers(rankers: Rankers, path: Path) -> None:
    arrays = {
        f"{name}.{part}": values
        for name, ranker in rankers.items()
        for part, values in ranker._asdict().items()
    }
    save_model(Model(KIND, arrays, {"rankers": list(rankers)}), path)


@cache
def shipped_rankers(name: str) -> Rankers:
    model = load_model(shipped("models", f"{name}.npz"), KIND)
    return {
        ranker: Ranker(*(model.arrays[f"{ranker}.{part}"] for part in Ranker._fields))
        for ranker in model.metadata["rankers"]
    }
