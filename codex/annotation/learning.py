"""A tagger from papers that are only partly annotated.

Someone who marks all hits of twenty drugs leaves the other drugs of those sentences unmarked. Taken
as counter-examples, they teach a tagger to know the twenty and no more. So unmarked words that may
be mentions are left out: at first all rare ones, then those that the last tagger found. This is the
two-step way of learning from positive and unlabelled examples.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count, groupby
from math import ceil

from codex.annotation.anchoring import Place
from codex.annotation.examples import Types, as_text, decided
from codex.annotation.passages import Passage
from codex.entities.clusters import word_clusters
from codex.entities.reading import read
from codex.entities.tagger import Tagger
from codex.entities.tokens import TOKEN
from codex.learn.modelfile import Model
from codex.training.entities import ITERATIONS, Settings, annotated, train_tagger

ROUGH_ROUNDS = 2  # a third changes little
MAX_ROUGH_MARKS = 1500  # enough to tell what may be a mention
MAX_TRUSTED_RARITY = 12  # the 4,096 commonest words
LEAST_DOUBT = 0.05  # a rough tagger's score from which words are left out

Papers = Sequence[Sequence[Passage]]
Doubts = set[tuple[int, int]]
"""Words, by their passage and their start."""


def learn_tagger(
    papers: Papers,
    types: Types,
    settings: Settings,
    progress: Callable[[float], None] = lambda share: None,
) -> Model:
    unfinished = [[each for each in paper if each.spans and not each.done] for paper in papers]
    rounds = ROUGH_ROUNDS * any(unfinished)
    shares = (min(1, step / (ITERATIONS * (rounds + 1))) for step in count(1))

    def fit(chosen: Papers, doubts: Doubts) -> Model:
        texts = (
            as_text("", paper, [p for each in paper for p in certain(each, doubts)], types)
            for paper in chosen
        )
        return train_tagger(annotated(texts), settings, lambda: progress(next(shares)))

    doubts = {word for paper in unfinished for passage in paper for word in _rare(passage)}
    for _ in range(rounds):
        rough = Tagger(fit(_sample(papers), doubts))
        doubts = {word for paper in unfinished for word in _found(paper, rough)}
    return fit(papers, doubts)


def certain(passage: Passage, doubts: Doubts) -> Iterator[Place]:
    """What is `decided`, cut at the doubtful words that are neither marked nor rejected."""

    def is_open(word: tuple[int, int]) -> bool:
        start, end = word
        return (passage.id, start) in doubts and not any(
            span.start < end and start < span.end for span in passage.spans
        )

    for place in decided(passage):
        words = (word.span() for word in TOKEN.finditer(passage.text, place.start, place.end))
        for left_out, run in groupby(words, is_open):
            if not left_out and (kept := list(run)):
                yield Place(passage.id, kept[0][0], kept[-1][1])


def _rare(passage: Passage) -> Iterator[tuple[int, int]]:
    """But not the neighbours of a mark, which the user saw in choosing its ends."""
    starts, ends = {s.start for s in passage.spans}, {s.end for s in passage.spans}
    for word in TOKEN.finditer(passage.text):
        start, end = word.span()
        if (
            word[0][0].isalpha()
            and not (starts & {end, end + 1} or ends & {start, start - 1})
            and min(word_clusters().of(word[0]).rarities) > MAX_TRUSTED_RARITY
        ):
            yield passage.id, start


def _found(passages: Sequence[Passage], tagger: Tagger) -> Iterator[tuple[int, int]]:
    places = [(passage, place) for passage in passages for place in decided(passage)]
    readings, _ = read([passage.text[place.start : place.end] for passage, place in places])
    for reading, mentions in zip(readings, tagger.tag(readings, LEAST_DOUBT), strict=True):
        number, opening, _ = places[reading.passage][1]
        for mention in mentions:
            for word in range(mention.first, mention.stop):
                yield number, opening + reading.sentence.span(word, word + 1)[0]


def _sample(papers: Papers) -> Papers:
    """The passage of every nth decision on each concept, so that a rare one keeps all its own."""
    marked = defaultdict(list)
    for passage in (passage for paper in papers for passage in paper):
        for span in passage.spans:
            marked[span.concept, span.rejected].append(passage.id)
    share = MAX_ROUGH_MARKS / len(marked)
    chosen = {number for each in marked.values() for number in each[:: ceil(len(each) / share)]}
    return [[passage for passage in paper if passage.id in chosen] for paper in papers]
