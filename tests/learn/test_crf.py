import itertools
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn_crfsuite import CRF

from codex.learn.chain import marginals, viterbi
from codex.learn.crf import VECTORS, Crf, Template, coded
from codex.learn.modelfile import load_model, save_model
from codex.training.crf import Attributes, to_model, train_crf

TEMPLATES = [
    Template("word", own=lambda word: [word, f"end {word[-1]}"], window=2),
    Template("style"),
]


def noisy_corpus(seed, size):
    rng = random.Random(seed)
    sequences, tags = [], []
    for _ in range(size):
        words = ["".join(rng.choices("ab:é\n", k=2)) for _ in range(rng.randint(1, 9))]
        sequences.append({"word": words, "style": rng.choices(["bold", "plain"], k=len(words))})
        rule = [
            "X" if "a" in a else "Y" if "b" in b else "O"
            for a, b in itertools.pairwise(["", *words])
        ]
        tags.append([rng.choice("XYO") if rng.random() < 0.2 else tag for tag in rule])
    return sequences, tags


def test_gives_crfsuites_tags_and_marginals(tmp_path):
    sequences, tags = noisy_corpus(0, 150)
    attributes = Attributes(TEMPLATES)
    theirs = CRF(c1=0.1, c2=0.1, all_possible_transitions=True).fit(
        map(attributes.of, sequences), tags
    )
    save_model(to_model("test/1", theirs, attributes), tmp_path / "crf.npz")
    ours = Crf(load_model(tmp_path / "crf.npz", "test/1"), TEMPLATES)

    unseen, _ = noisy_corpus(1, 100)
    for sequence, tagging in zip(unseen, ours.tag(unseen), strict=True):
        assert tagging.tags == theirs.predict_single(attributes.of(sequence))
        expected = theirs.predict_marginals_single(attributes.of(sequence))
        assert tagging.scores == pytest.approx(
            [row[tag] for row, tag in zip(expected, tagging.tags, strict=True)], abs=1e-4
        )


def test_gives_crfsuites_marginals_with_vectors():
    sequences, tags = noisy_corpus(0, 60)
    rng = np.random.default_rng(0)
    vectors = [
        (rng.normal(size=(len(each), 2)) - [[tag == "X"] for tag in each]).astype(np.float32)
        for each in tags
    ]
    attributes = Attributes(TEMPLATES[1:])
    items = list(map(attributes.with_vectors, sequences, vectors))
    theirs = CRF(c2=0.1, min_freq=-1e9, all_possible_transitions=True).fit(items, tags)
    model = to_model("test/1", theirs, attributes)
    assert (model.arrays[VECTORS][:, model.metadata["labels"].index("X")] < -0.2).all()

    ours, places = Crf(model, TEMPLATES[1:]), np.arange(len(tags[0]))
    emissions = ours.emissions_at(
        places, {"style": coded(sequences[0]["style"], places)}, vectors[0]
    )
    expected = [
        [row[each] for each in ours.labels] for row in theirs.predict_marginals_single(items[0])
    ]
    found = marginals(emissions, ours.transitions, np.array([len(places)]))
    assert found == pytest.approx(np.array(expected), abs=1e-4)


def test_empty_sequences_get_no_tags():
    crf = Crf(train_crf("test/1", TEMPLATES, *noisy_corpus(0, 20)), TEMPLATES)
    empty, unknown = {"word": [], "style": []}, {"word": ["zz"], "style": ["odd"]}
    assert crf.tag([]) == []
    assert [len(tagging.tags) for tagging in crf.tag([empty, unknown, empty])] == [0, 1, 0]


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.integers(1, 4), min_size=1, max_size=4), st.integers(0, 999))
def test_chains_agree_with_trying_every_path(lengths, seed):
    rng = np.random.default_rng(seed)
    emissions = rng.normal(size=(sum(lengths), 3)).astype(np.float32)
    transitions = rng.normal(size=(3, 3)).astype(np.float32)
    best, first = [], []
    for chain in np.split(emissions, np.cumsum(lengths)[:-1]):
        paths = np.array(list(itertools.product(range(3), repeat=len(chain))))
        scores = chain[np.arange(len(chain)), paths].sum(1) + transitions[
            paths[:, :-1], paths[:, 1:]
        ].sum(1)
        best += paths[scores.argmax()].tolist()
        first.append(np.bincount(paths[:, 0], np.exp(scores)) / np.exp(scores).sum())

    assert viterbi(emissions, transitions, np.array(lengths)).tolist() == best
    found = marginals(emissions, transitions, np.array(lengths))[np.cumsum(lengths) - lengths]
    assert found == pytest.approx(np.array(first), abs=1e-5)
