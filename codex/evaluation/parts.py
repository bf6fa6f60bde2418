"""Score relations of proteins to their components and complexes, as BioNLP's REL task does."""

from collections.abc import Iterable
from dataclasses import replace

from codex.corpora.annotated import Annotation, Text, arguments_of
from codex.entities.reading import read
from codex.entities.tagger import Tagger
from codex.evaluation.entities import Item, Rows, Tally
from codex.relations.classifier import Classifier

MIN_MENTION_PROBABILITY = 0.1
MIN_PROBABILITY = {"given": 0.35, "found": 0.3}


def score_parts(texts: Iterable[Text], tagger: Tagger, classifier: Classifier) -> Rows:
    """Proteins are given. The other arguments are first found by the tagger, then given too."""
    found, given = Tally(), Tally()
    for text in texts:
        annotated = {_item(text, *statement) for statement in text.statements}
        certain = dict.fromkeys(text.annotations, 1.0)
        given.add(annotated, _relations(text, certain, classifier, MIN_PROBABILITY["given"]))
        proteins = {annotation: 1.0 for annotation in certain if annotation.type == "protein"}
        likely = proteins | _tagged(text, tagger)
        found.add(annotated, _relations(text, likely, classifier, MIN_PROBABILITY["found"]))
    return found.rows() | {f"{name}, both given": row for name, row in given.rows().items()}


def _tagged(text: Text, tagger: Tagger) -> dict[Annotation, float]:
    paper, _ = read([text.text])
    return {
        Annotation(*reading.sentence.span(mention.first, mention.stop), mention.type): mention.score
        for reading, mentions in zip(paper, tagger.tag(paper, MIN_MENTION_PROBABILITY), strict=True)
        for mention in mentions
    }


def _relations(
    text: Text, mentions: dict[Annotation, float], classifier: Classifier, least: float
) -> set[Item]:
    """A relation is as likely as its tail, times itself given that tail."""
    listed = list(mentions)
    arguments = arguments_of(replace(text, annotations=listed))
    return {
        _item(text, kind, listed[pair.head], listed[pair.tail])
        for kind, pair, score in classifier.find([text.text], arguments, least)
        if score * mentions[listed[pair.tail]] >= least
    }


def _item(text: Text, kind: str, head: Annotation, tail: Annotation) -> Item:
    """A relation of one of two equivalent mentions is a relation of the other."""
    first = (min(next((g for g in text.equivalents if a in g), [a])) for a in (head, tail))
    return kind, *first
