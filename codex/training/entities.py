"""Train the entity tagger from annotated abstracts."""

from collections.abc import Iterator, Sequence

from codex.corpora.pubtator import Abstract
from codex.entities.features import KIND, columns, templates
from codex.entities.reading import Mention, Reading, read, without_overlaps
from codex.entities.tagger import to_tags
from codex.errors import InputError
from codex.learn.modelfile import Model
from codex.training.crf import train_crf

L1, L2, ITERATIONS = 0.05, 0.3, 100


def train_tagger(abstracts: Sequence[Abstract]) -> Model:
    examples = [reading for abstract in abstracts for reading in annotated(abstract)]
    if not any(reading.mentions for reading in examples):
        raise InputError("the data marks no mention", "give PubTator files with mention lines")
    return train_crf(
        KIND,
        templates(),
        map(columns, examples),
        (to_tags(reading.mentions, len(reading.sentence.words)) for reading in examples),
        l1=L1,
        l2=L2,
        iterations=ITERATIONS,
    )


def annotated(abstract: Abstract) -> Iterator[Reading]:
    """An annotation inside a token or inside another one cannot be tagged, and is left out."""
    for reading in read([abstract.text]):
        sentence = reading.sentence
        spans = [sentence.span(token, token + 1) for token in range(len(sentence.words))]
        firsts = {start: token for token, (start, _) in enumerate(spans)}
        stops = {end: token + 1 for token, (_, end) in enumerate(spans)}
        reading.mentions = without_overlaps(
            Mention(firsts[start], stops[end], entity_type, 1.0)
            for start, end, entity_type, _ in abstract.annotations
            if start in firsts and end in stops
        )
        yield reading
