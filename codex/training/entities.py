"""Train an entity tagger from annotated texts."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from codex.corpora.annotated import Text
from codex.entities.features import GROUPS, KIND, columns, meanings, templates
from codex.entities.reading import Mention, Reading, Sheet, read, without_overlaps
from codex.entities.tagger import to_tags
from codex.errors import InputError, UsageError
from codex.learn.chain import Scores
from codex.learn.crf import Columns
from codex.learn.modelfile import Model
from codex.training.crf import train_crf
from codex.training.relations import train_relations

ITERATIONS = 60
MIN_WEIGHT = 0.02  # smaller ones double a model and change no score


class Settings(NamedTuple):
    """Labels that often disagree with each other want larger penalties, `l1` and `l2`."""

    l1: float = 0.03
    l2: float = 0.5
    groups: tuple[str, ...] = tuple(GROUPS)


def train_model(
    texts: Sequence[Text], settings: Settings, advance: Callable[[], None] = lambda: None
) -> Model:
    """A tagger, and a relation classifier if the texts have relations: a file for `--model`."""
    return with_relations(train_tagger(annotated(texts), settings, advance), texts)


def with_relations(tagger: Model, texts: Sequence[Text]) -> Model:
    if not any(text.statements or text.facts for text in texts):
        return tagger
    relations = train_relations(texts)
    return Model(
        KIND, {**tagger.arrays, **relations.arrays}, {**tagger.metadata, **relations.metadata}
    )


def annotated(texts: Iterable[Text]) -> list[Reading]:
    """Sentences with their mentions. One that is inside a token or inside another mention cannot
    be tagged, and is left out."""
    examples = []
    for text in texts:
        for reading in read([text.text])[0]:
            sentence, (opening, closing) = reading.sentence, reading.bounds()
            reading.mentions = without_overlaps(
                Mention(*tokens, entity_type, 1.0)
                for start, end, entity_type, _ in text.annotations
                if opening <= start < end <= closing
                and sentence.span(*(tokens := sentence.tokens(start, end))) == (start, end)
            )
            examples.append(reading)
    return examples


def train_tagger(
    examples: Sequence[Reading], settings: Settings, advance: Callable[[], None] = lambda: None
) -> Model:
    if not any(reading.mentions for reading in examples):
        raise InputError("the data marks no mention", "annotate some texts first")
    if unknown := set(settings.groups) - GROUPS.keys():
        raise UsageError(f"there are no features {min(unknown)}", f"choose of {', '.join(GROUPS)}")
    vectors = (_vectors(reading, settings.groups) for reading in examples)
    model = train_crf(
        KIND,
        templates(settings.groups),
        (_columns(reading, settings.groups) for reading in examples),
        (to_tags(reading.mentions, len(reading.sentence.words)) for reading in examples),
        vectors=vectors if "meaning" in settings.groups else None,
        l1=settings.l1,
        l2=settings.l2,
        iterations=ITERATIONS,
        least=MIN_WEIGHT,
        advance=advance,
    )
    return Model(KIND, model.arrays, {**model.metadata, "groups": list(settings.groups)})


def _columns(reading: Reading, groups: tuple[str, ...]) -> Columns:
    return {name: each[_places(reading)] for name, each in _written(reading.sheet, groups).items()}


@lru_cache(maxsize=1)
def _written(sheet: Sheet, groups: tuple[str, ...]) -> Columns:
    return {
        name: list(map(column.strings().__getitem__, column.codes.tolist()))
        for name, column in columns(sheet, groups).items()
    }


def _vectors(reading: Reading, groups: tuple[str, ...]) -> Scores:
    return meanings(reading.sheet, groups, np.r_[_places(reading)])


def _places(reading: Reading) -> slice:
    start = reading.sheet.run.starts[reading.number]
    return slice(start, start + len(reading.sentence.words))
