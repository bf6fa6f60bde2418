"""Training the line labeller on PDFs aligned with their JATS."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random

import numpy as np

from codex.layout.labeller import KIND
from codex.learn.modelfile import Model
from codex.training.labeller.examples import Article, build_vocabulary, to_example
from codex.training.labeller.fitting import fit
from codex.training.labeller.variants import excerpt, restyled

COPIES = 3  # of each article
EXCERPTS = 3
EXCERPT_SHARE = 0.15  # each, against the whole article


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
        copies = [article, *(restyled(article, random) for _ in range(COPIES - 1))]
        excerpts = [excerpt(random.choice(copies), random) for _ in range(EXCERPTS)]
        examples += [to_example(variant, vocabulary) for variant in copies + excerpts]
        shares += [share / COPIES] * COPIES + [share * EXCERPT_SHARE] * EXCERPTS
    weights = fit(examples, shares, len(vocabulary), steps, progress)
    arrays = {name: array.astype(np.float16) for name, array in weights.items()}
    return Model(KIND, arrays, {"vocabulary": vocabulary})
