from itertools import product

import numpy as np
import pytest

from codex.learn.spans import likely_spans, places

LABELS = ["B-a", "E-a", "I-a", "O", "S-a", "B-b", "E-b"]  # b is never one token long, or three


def by_enumeration(emissions, transitions):
    length = len(emissions)
    paths = np.array(list(product(range(len(LABELS)), repeat=length)))
    scores = emissions[np.arange(length), paths].sum(axis=1)
    odds = np.exp(scores + transitions[paths[:, :-1], paths[:, 1:]].sum(axis=1))
    tags = np.array(LABELS)[paths]
    for first, stop, kind in product(range(length), range(1, length + 1), "ab"):
        if first < stop:
            wanted = [f"{place}-{kind}" for place in places(stop - first)]
            yield (
                (first, stop, kind),
                odds[(tags[:, first:stop] == wanted).all(1)].sum() / odds.sum(),
            )


@pytest.mark.parametrize("least", [1e-4, 0.05])
def test_probabilities_are_those_of_all_paths_through_the_span(least):
    random, lengths = np.random.default_rng(0), np.array([3, 1, 4])
    emissions = random.normal(size=(8, len(LABELS))).astype(np.float32)
    transitions = random.normal(size=(len(LABELS),) * 2).astype(np.float32)
    expected = {
        (chain, *span): probability
        for chain, part in enumerate(np.split(emissions, lengths.cumsum()[:-1]))
        for span, probability in by_enumeration(part, transitions)
        if probability >= least
    }
    found = likely_spans(emissions, transitions, lengths, LABELS, least)
    assert expected
    assert {span[:4]: span.probability for span in found} == pytest.approx(expected, rel=1e-3)
