"""Training the line labeller on PDFs aligned with their JATS."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random

import numpy as np

from codex.layout.labeller import KIND
from codex.learn.modelfile import Model
from codex.training.labeller.examples import Article, build_vocabulary, excerpt, to_example
from codex.training.labeller.fitting import fit

EXCERPTS = 3  # of each article
EXCERPT_SHARE = 0.25  # each, against the whole article


def train_labeller(
    articles: list[Article], steps: int, progress: Callable[[range], Iterable[int]] = iter
) -> Model:
    vocabulary = build_vocabulary(articles)
    published = Counter(article.publisher for article in articles)
    random = Random(0)
    examples, shares = [], []
    for article in articles:
        # A publisher's tenth article teaches less than another's first.
        share = published[article.publisher] ** -0.5
        parts = [article, *(excerpt(article, random) for _ in range(EXCERPTS))]
        examples += [to_example(part, vocabulary) for part in parts]
        shares += [share] + [share * EXCERPT_SHARE] * EXCERPTS
    weights = fit(examples, shares, len(vocabulary), steps, progress)
    arrays = {name: array.astype(np.float16) for name, array in weights.items()}
    return Model(KIND, arrays, {"vocabulary": vocabulary})
