"""Score relations of proteins to their components and complexes, as BioNLP's REL task does.

The task gives the proteins, and accepts any part of the other argument. So that argument is looked
for as a single word: any that ends a related mention of the training texts.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from codex.corpora.annotated import Annotation, Statement, Text, arguments_of
from codex.entities.tokens import TOKEN
from codex.evaluation.entities import Item, Rows, Tally
from codex.kg.names import word_key
from codex.relations.classifier import Classifier

MIN_PROBABILITY = 0.3  # chosen by cross-validation on the training set


def part_nouns(texts: Iterable[Text]) -> set[str]:
    tails = (text.text[s.tail.start : s.tail.end] for text in texts for s in text.statements)
    keys = {word_key(TOKEN.findall(tail)[-1]) for tail in tails}
    return {key for key in keys if key and not key.isdigit()}


def with_nouns(text: Text, nouns: set[str]) -> Text:
    """Its proteins, and each of the nouns outside them, which inherits what it is inside of."""
    proteins = [each for each in text.annotations if each.type == "protein"]
    words = [
        Annotation(*word.span(), "entity")
        for word in TOKEN.finditer(text.text)
        if word_key(word[0]) in nouns
        and not any(each.start < word.end() and word.start() < each.end for each in proteins)
    ]
    statements = [
        Statement(kind, head, word)
        for kind, head, tail in with_equivalents(text).statements
        for word in words
        if _is_inside(word, tail)
    ]
    return replace(text, annotations=proteins + words, statements=statements)


def with_equivalents(text: Text) -> Text:
    """A relation of one of two equivalent mentions is a relation of the other."""
    statements = [
        Statement(kind, a, b)
        for kind, head, tail in text.statements
        for a in _equivalents(text, head)
        for b in _equivalents(text, tail)
    ]
    return replace(text, statements=statements)


def score_parts(texts: Iterable[Text], shown: Iterable[Text], classifier: Classifier) -> Rows:
    """The classifier sees only the mentions of `shown`, which has the same texts."""
    tally = Tally()
    for text, seen in zip(texts, shown, strict=True):
        mentions, annotated = seen.annotations, with_equivalents(text).statements
        findings = classifier.find([text.text], arguments_of(seen), MIN_PROBABILITY)
        found = (Statement(f.type, mentions[f.head], mentions[f.tail]) for f in findings)
        tally.add(
            {_item(text, each) for each in annotated},
            {_item(text, _matched(each, annotated)) for each in found},
        )
    return tally.rows()


def _matched(found: Statement, annotated: Sequence[Statement]) -> Statement:
    """The annotated relation that it stands for, or else itself."""
    fitting = (s for s in annotated if s[:2] == found[:2] and _is_inside(found.tail, s.tail))
    return found if found in annotated else next(fitting, found)


def _item(text: Text, statement: Statement) -> Item:
    return statement.type, *(min(_equivalents(text, each)) for each in statement[1:])


def _equivalents(text: Text, mention: Annotation) -> Sequence[Annotation]:
    return next((group for group in text.equivalents if mention in group), [mention])


def _is_inside(part: Annotation, whole: Annotation) -> bool:
    return whole.start <= part.start and part.end <= whole.end
