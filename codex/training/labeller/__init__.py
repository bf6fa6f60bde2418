"""Training the line labeller on PDFs aligned with their JATS."""

from collections import Counter
from collections.abc import Callable
from random import Random

import numpy as np

from codex.corpora.pairs import Pair
from codex.geometry import Floats
from codex.layout import read_layout
from codex.layout.labeller import KIND
from codex.layout.labeller.vocabulary import Vocabulary
from codex.learn.modelfile import Model
from codex.pdf import read_pdf
from codex.training.alignment import align
from codex.training.labeller.examples import Article, build_vocabulary, to_example
from codex.training.labeller.fitting import fit
from codex.training.labeller.variants import excerpt, restyled

MEMBERS = 3
TYPESET_SHARE = 0.45  # against a real article
LEAST_SHARE = 0.35
COPIES = 3  # of each article
EXCERPTS = 2
EXCERPT_SHARE = 0.2  # each, against the whole article


def read_article(pair: Pair) -> Article:
    layout = read_layout(read_pdf(pair.pdf.read_bytes()))
    source = pair.source or pair.id
    return Article(
        layout, align(layout, pair.truth), source, pair.publisher or source, bool(pair.source)
    )


def train_labeller(
    articles: list[Article], steps: int, advance: Callable[[], None] = lambda: None
) -> Model:
    """Several networks, of `steps` steps each. Their errors differ, so their mean errs less."""
    vocabulary = build_vocabulary(articles)
    members = [train_member(articles, vocabulary, steps, seed, advance) for seed in range(MEMBERS)]
    arrays = {name: np.array([m[name] for m in members], np.float16) for name in members[0]}
    return Model(KIND, arrays, {"vocabulary": vocabulary})


def train_member(
    articles: list[Article],
    vocabulary: list[str],
    steps: int,
    seed: int,
    advance: Callable[[], None],
) -> dict[str, Floats]:
    published = Counter(article.publisher for article in articles)
    random, numbers = Random(seed), Vocabulary(vocabulary)
    examples, shares = [], []
    for article in articles:
        # A publisher's tenth article teaches less than another's first.
        share = max(published[article.publisher] ** -0.5, LEAST_SHARE)
        share *= TYPESET_SHARE if article.typeset else 1
        copies = [article, *(restyled(article, random) for _ in range(COPIES - 1))]
        excerpts = [excerpt(random.choice(copies), random) for _ in range(EXCERPTS)]
        examples += [to_example(variant, numbers) for variant in copies + excerpts]
        shares += [share / COPIES] * COPIES + [share * EXCERPT_SHARE] * EXCERPTS
    return fit(examples, shares, len(vocabulary), steps, seed, advance)
