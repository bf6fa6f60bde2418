"""Train the entity tagger from annotated abstracts."""

from collections.abc import Iterator, Sequence

from codex.corpora.pubtator import Abstract
from codex.entities.features import KIND, columns, templates
from codex.entities.gazetteer import known_names
from codex.entities.tagger import Mention, to_tags
from codex.entities.tokens import Sentence, sentences
from codex.learn.modelfile import Model
from codex.training.crf import train_crf

L1, L2, ITERATIONS = 0.05, 0.3, 100


def train_tagger(abstracts: Sequence[Abstract]) -> Model:
    examples = [example for abstract in abstracts for example in tagged_sentences(abstract)]
    return train_crf(
        KIND,
        templates(),
        (columns(sentence, known_names().matches(sentence)) for sentence, _ in examples),
        (tags for _, tags in examples),
        l1=L1,
        l2=L2,
        iterations=ITERATIONS,
    )


def tagged_sentences(abstract: Abstract) -> Iterator[tuple[Sentence, list[str]]]:
    """An annotation that starts or ends inside a token cannot be tagged, and is left out."""
    for sentence in sentences(abstract.text):
        spans = [sentence.span(token, token + 1) for token in range(len(sentence.words))]
        firsts = {start: token for token, (start, _) in enumerate(spans)}
        stops = {end: token + 1 for token, (_, end) in enumerate(spans)}
        mentions = [
            Mention(firsts[start], stops[end], entity_type, 1.0)
            for start, end, entity_type, _ in abstract.annotations
            if start in firsts and end in stops
        ]
        yield sentence, to_tags(mentions, len(sentence.words))
