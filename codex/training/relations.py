"""Train the relation classifier from annotated texts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from codex.corpora.annotated import Annotation, Text, arguments_of
from codex.entities.tokens import sentence_bounds
from codex.errors import InputError
from codex.learn.modelfile import Model
from codex.relations.classifier import KIND, REACH, UNRELATED
from codex.relations.features import features
from codex.relations.pairs import pairs, signature
from codex.training.maxent import train_maxent

REACHED_SHARE = 0.95  # of the related pairs; longer gaps cost more time and errors than they give
MIN_REACH, MAX_REACH = 60, 400
L2, MIN_WEIGHT = 4.0, 0.01


def train_relations(texts: Sequence[Text]) -> Model:
    """A fact of a whole text labels each pair of its two concepts' mentions."""
    reach = _reach(texts)
    items, labels = [], []
    for text in texts:
        arguments = arguments_of(text)
        related = dict(_related(text))
        for pair in pairs([text.text], arguments, reach):
            items.append(features([text.text], arguments, pair))
            key = text.annotations[pair.head], text.annotations[pair.tail]
            labels.append(related.get(key, UNRELATED))
    if not any(labels):
        raise InputError("no relation joins two mentions of one sentence", "annotate some that do")
    # With no counter-example at all, a pair that resembles none of the examples is one.
    model = train_maxent(KIND, [*items, []], [*labels, UNRELATED], l2=L2, least=MIN_WEIGHT)
    return replace(model, metadata={**model.metadata, REACH: reach})


def _related(text: Text) -> Iterator[tuple[tuple[Annotation, Annotation], str]]:
    for relation_type, head, tail in text.statements:
        yield (head, tail), relation_type
    for fact in text.facts:
        heads, tails = ([a for a in text.annotations if c in a.concepts] for c in fact[1:])
        yield from (((head, tail), fact.type) for head in heads for tail in tails)


def _reach(texts: Sequence[Text]) -> dict[str, int]:
    """For each signature that is ever related, the gap within which most of its relations lie."""
    gaps = defaultdict(list)
    for text in texts:
        for (head, tail), _ in _related(text):
            first, second = sorted((head, tail))
            between = text.text[first.end : second.start]
            if len(sentence_bounds(between + "A")) == 2:
                gaps[signature(head.type, tail.type)].append(len(between))
    return {
        kind: int(np.clip(np.quantile(found, REACHED_SHARE), MIN_REACH, MAX_REACH))
        for kind, found in gaps.items()
    }
