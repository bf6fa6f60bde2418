"""The spans of a CRF with BIOES tags, each with its exact probability.

The best path drops a mention whenever its probability is split between two readings, and says
nothing of the runners-up. A span's own probability is a calibrated score, and can be weighed
against evidence from elsewhere in the document.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from codex.learn.chain import Indices, Scores, positions, posteriors

OUTSIDE = "O"


class Span(NamedTuple):
    chain: int
    first: int
    stop: int
    type: str
    probability: float


def places(length: int) -> str:
    """Each token's place in a span: single, or beginning, inside and end."""
    return "S" if length == 1 else f"B{'I' * (length - 2)}E"


def likely_spans(
    emissions: Scores, transitions: Scores, lengths: Indices, labels: Sequence[str], least: float
) -> list[Span]:
    """Every span with a probability of `least` or more. They may overlap."""
    probabilities, onward = posteriors(emissions, transitions, lengths)
    moves = np.exp(transitions)
    chain, step = np.repeat(np.arange(len(lengths)), lengths), positions(lengths)
    left = np.repeat(lengths, lengths) - step - 1
    found: list[Span] = []

    def keep(first: Indices, length: int, label: Indices, probability: Scores) -> None:
        columns = chain[first], step[first], label, probability
        for number, start, tag, score in zip(*(column.tolist() for column in columns), strict=True):
            found.append(Span(number, start, start + length, labels[tag][2:], score))

    place = np.array([label[0] for label in labels])
    opens = np.isin(place, ("B", "S"))
    first, label = np.divmod(np.flatnonzero((probabilities >= least) & opens), len(labels))
    probability = probabilities[first, label]
    single = place[label] == "S"
    keep(first[single], 1, label[single], probability[single])
    running, length = place[label] == "B", 1
    inside, end = (_same_type(labels, each) for each in "IE")
    # All open spans grow a token at a time, by the chance of each next label given the last.
    while (running := running & (left[first] >= length)).any():
        first, label, probability = first[running], label[running], probability[running]
        odds = moves[label] * onward[first + length]
        odds *= (probability / np.maximum(odds.sum(axis=1), 1e-30))[:, None]
        rows, length = np.arange(len(first)), length + 1
        ending = odds[rows, end[label]] * (end[label] >= 0)
        keep(first[(sure := ending >= least)], length, label[sure], ending[sure])
        label = inside[label]
        probability = odds[rows, label] * (label >= 0)
        running = probability >= least
    return found


def _same_type(labels: Sequence[str], place: str) -> Indices:
    """For each label, the one of its type at another place, or -1 if training never saw it."""
    numbers = {label: number for number, label in enumerate(labels)}
    return np.array([numbers.get(place + label[1:], -1) for label in labels], dtype=np.intp)
