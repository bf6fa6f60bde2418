"""Train the model that judges chemicals and diseases from a whole abstract."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from codex.corpora.annotated import Text
from codex.learn.maxent import PART, Maxent
from codex.learn.modelfile import Model
from codex.relations.effects.abstract import Abstract, Candidate
from codex.relations.effects.features import features, topic_features
from codex.relations.effects.model import KIND, PRECEDENTS, RIVALRY, TOPIC, rivalry
from codex.relations.effects.precedents import Precedents, keys, precedent_features
from codex.relations.pairs import Argument
from codex.training.maxent import train_maxent

FOLDS = 5
L2, TOPIC_L2, MIN_WEIGHT = 80.0, 20.0, 0.005


class Example(NamedTuple):
    candidates: list[Candidate]
    items: list[list[str]]
    labels: list[str]


def train_effects(texts: Sequence[Text], others: Sequence[Text]) -> Model:
    """`texts` report side effects, and `others` are on other topics.

    Precedents and first opinions come from the other folds, as they do for a new abstract.
    """
    from sklearn.linear_model import LogisticRegression

    examples = [each for each in map(_example, [*texts, *others]) if each.candidates]
    folds = [examples[start::FOLDS] for start in range(FOLDS)]
    for fold in folds:
        precedents = _precedents(_without(folds, fold))
        for example in fold:
            for candidate, item in zip(example.candidates, example.items, strict=True):
                item += precedent_features(candidate, precedents)
    rows, labels = [], []
    for fold in folds:
        first = Maxent(_first_model(_without(folds, fold)))
        for example in fold:
            rows.append(rivalry(example.candidates, first.probabilities(example.items)[:, 1]))
            labels += example.labels
    second = LogisticRegression(fit_intercept=False, max_iter=1000).fit(np.vstack(rows), labels)
    model = _first_model(examples)
    topics = ["side effects"] * len(texts) + [""] * len(others)
    words = [topic_features([text.text]) for text in (*texts, *others)]
    topic = train_maxent(KIND, words, topics, l2=TOPIC_L2, least=MIN_WEIGHT)
    return replace(
        model,
        arrays={
            **model.arrays,
            RIVALRY: second.coef_[0].astype(np.float32),
            TOPIC: topic.arrays[PART],
        },
        metadata={**model.metadata, PRECEDENTS: _precedents(examples), TOPIC: topic.metadata[PART]},
    )


def _example(text: Text) -> Example:
    arguments = [
        Argument(0, start, end, kind, concept)
        for start, end, kind, concepts in sorted(text.annotations)
        for concept in concepts
    ]
    abstract = Abstract([text.text], arguments)
    related = {(fact.head, fact.tail): fact.type for fact in text.facts}
    labels = [related.get((each.chemical.id, each.disease.id), "") for each in abstract.candidates]
    return Example(abstract.candidates, list(features(abstract)), labels)


def _without(folds: Iterable[list[Example]], held_out: list[Example]) -> list[Example]:
    return [example for fold in folds if fold is not held_out for example in fold]


def _precedents(examples: Iterable[Example]) -> Precedents:
    counts: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])
    for example in examples:
        related: defaultdict[str, bool] = defaultdict(bool)
        for candidate, label in zip(example.candidates, example.labels, strict=True):
            for listed in keys(candidate).values():
                for key in listed:
                    related[key] |= bool(label)
        for key, is_related in related.items():
            counts[key][not is_related] += 1
    return {key: each for key, each in counts.items() if each != [0, 1]}  # once says little


def _first_model(examples: Sequence[Example]) -> Model:
    items = [item for example in examples for item in example.items]
    labels = [label for example in examples for label in example.labels]
    return train_maxent(KIND, items, labels, l2=L2, least=MIN_WEIGHT)
