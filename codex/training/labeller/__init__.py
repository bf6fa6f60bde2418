"""Training the line labeller on PDFs aligned with their JATS."""

from collections import Counter
from collections.abc import Callable
from random import Random

import numpy as np

from codex.corpora.pairs import Pair
from codex.layout import read_layout
from codex.layout.labeller import KIND
from codex.learn.modelfile import Model
from codex.pdf import read_pdf
from codex.training.alignment import align
from codex.training.labeller.examples import Article, build_vocabulary, to_example
from codex.training.labeller.fitting import fit
from codex.training.labeller.variants import excerpt, restyled

LEAST_SHARE = 0.35
COPIES = 3  # of each article
EXCERPTS = 3
EXCERPT_SHARE = 0.15  # each, against the whole article


def read_article(pair: Pair) -> Article:
    layout = read_layout(read_pdf(pair.pdf.read_bytes()))
    source = pair.source or pair.id
    return Article(layout, align(layout, pair.truth), source, pair.publisher or source)


def train_labeller(
    articles: list[Article], steps: int, advance: Callable[[], None] = lambda: None
) -> Model:
    vocabulary = build_vocabulary(articles)
    published = Counter(article.publisher for article in articles)
    random = Random(0)
    examples, shares = [], []
    for article in articles:
        # A publisher's tenth article teaches less than another's first.
        share = max(published[article.publisher] ** -0.5, LEAST_SHARE)
        copies = [article, *(restyled(article, random) for _ in range(COPIES - 1))]
        excerpts = [excerpt(random.choice(copies), random) for _ in range(EXCERPTS)]
        examples += [to_example(variant, vocabulary) for variant in copies + excerpts]
        shares += [share / COPIES] * COPIES + [share * EXCERPT_SHARE] * EXCERPTS
    weights = fit(examples, shares, len(vocabulary), steps, advance)
    arrays = {name: array.astype(np.float16) for name, array in weights.items()}
    return Model(KIND, arrays, {"vocabulary": vocabulary})
