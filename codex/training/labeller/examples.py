"""Articles as examples for the line labeller."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from codex.document import Label
from codex.geometry import Floats, Mask
from codex.layout.labeller.inputs import Inputs, read_inputs
from codex.layout.labeller.network import LABELS, LEVELS
from codex.layout.labeller.vocabulary import Vocabulary, shape, token
from codex.layout.types import Layout
from codex.training.alignment import LineTruth

# A word must be this widespread, so that the model learns no one publisher's phrases.
FEWEST_PUBLISHERS = 6
FEWEST_ARTICLES = 12
# A line of these labels decides a whole field or section, so an error on it costs more.
WEIGHTS = {Label.TITLE: 6, Label.AUTHOR: 5, Label.HEADING: 5, Label.CAPTION: 2, Label.ABSTRACT: 2}
WEIGHTS |= {Label.KEYWORDS: 2, Label.AFFILIATION: 2}
CELL_WEIGHT = 0.3  # the many short lines of tables and figures are easy


class Article(NamedTuple):
    layout: Layout
    truth: list[LineTruth]
    source: str  # what its text came from; typeset copies share it
    publisher: str
    typeset: bool


@dataclass(frozen=True, slots=True)
class Example:
    inputs: Inputs
    allowed: Mask  # lines × labels
    answers: Floats  # lines × yes-or-no outputs; NaN where unknown
    weight: Floats


def build_vocabulary(articles: Iterable[Article]) -> list[str]:
    publishers: defaultdict[str, set[str]] = defaultdict(set)
    sources: defaultdict[str, set[str]] = defaultdict(set)
    telling: Counter[str] = Counter()
    for article in articles:
        words: set[str] = set()
        for line, truth in zip(article.layout.lines(), article.truth, strict=True):
            words.update(line.text.split(" "))
            if Label.HEADING in truth.labels:
                telling.update(map(token, line.text.split(" ")[:3]))
        for entry in {*map(token, words), *map(shape, words)}:
            publishers[entry].add(article.publisher)
            sources[entry].add(article.source)
    return sorted(
        entry
        for entry in publishers
        if len(publishers[entry]) >= FEWEST_PUBLISHERS
        and (len(sources[entry]) >= FEWEST_ARTICLES or telling[entry] >= FEWEST_PUBLISHERS)
        and not (entry.isdecimal() and len(entry) > 1)
    )


def to_example(article: Article, vocabulary: Vocabulary) -> Example:
    allowed = np.array([[label in truth.labels for label in LABELS] for truth in article.truth])
    answers = np.array(list(map(_answers, article.truth)), np.float32)
    weight = np.array(list(map(_weight, article.truth)), np.float32)
    return Example(read_inputs(article.layout, vocabulary), allowed, answers, weight)


def _answers(truth: LineTruth) -> list[bool | None]:
    run_in = truth.run_in > 0 if len(truth.labels) == 1 else None
    below = [truth.level > level if truth.level else None for level in LEVELS]
    return [truth.opens, run_in, truth.back, *below]


def _weight(truth: LineTruth) -> float:
    if truth.labels <= {Label.TABLE, Label.FIGURE}:
        return CELL_WEIGHT
    if truth.run_in:
        return WEIGHTS[Label.HEADING]
    return min(WEIGHTS.get(label, 1) for label in truth.labels)
