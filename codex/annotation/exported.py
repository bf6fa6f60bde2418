"""Learning from exported annotations as the annotator does, for `codex train entities`."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, cycle, pairwise

from codex.annotation.examples import Types, with_relations_judged
from codex.annotation.learning import ROUGH_ROUNDS, learn_tagger
from codex.annotation.passages import Passage, Span, Statement
from codex.corpora.annotated import Text
from codex.learn.modelfile import Model
from codex.training.entities import Settings, with_relations

NO_CONCEPT = -1  # of a rejection


def train_on_unfinished(
    texts: Sequence[Text], settings: Settings, advance: Callable[[], None] = lambda: None
) -> Model:
    """As `train_model`, but unmarked words of the `unfinished` parts may still be mentions."""
    concepts = _numbered({each.type for text in texts for each in text.annotations})
    relations = _numbered({each.type for text in texts for each in text.statements})
    types = Types(dict(enumerate(concepts)), dict(enumerate(relations)))
    numbers, turns = count(), cycle(range(ROUGH_ROUNDS + 1))
    papers = [list(_passages(text, concepts, relations, numbers)) for text in texts]
    # The rough models take their share of the steps that the caller expects of one.
    tagger = learn_tagger(papers, types, settings, lambda _: None if next(turns) else advance())
    judged = (
        with_relations_judged(paper, types) if text.unfinished else text
        for text, paper in zip(texts, papers, strict=True)
    )
    return with_relations(tagger, [text for text in judged if text.text])


def _numbered(names: set[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(sorted(names))}


def _passages(
    text: Text, concepts: dict[str, int], relations: dict[str, int], numbers: Iterator[int]
) -> Iterator[Passage]:
    """Each unfinished part, and what lies between them as done."""
    marks = {annotation: next(numbers) for annotation in text.annotations}
    decisions = [(marks[each], each.start, each.end, concepts[each.type]) for each in marks]
    decisions += [(next(numbers), start, end, NO_CONCEPT) for start, end in text.rejections]
    bounds = sorted({0, len(text.text), *(bound for part in text.unfinished for bound in part)})
    for opening, closing in pairwise(bounds):
        done = not any(start <= opening < end for start, end in text.unfinished)
        passage = Passage(next(numbers), 0, 0, done, "", None, text.text[opening:closing])
        passage.spans = [
            Span(number, start - opening, end - opening, kind, kind == NO_CONCEPT, "")
            for number, start, end, kind in decisions
            if opening <= start and end <= closing
        ]
        passage.statements = [
            Statement(0, relations[kind], marks[head], marks[tail], False, "")
            for kind, head, tail in text.statements
            if opening <= head.start < closing and head in marks and tail in marks
        ]
        yield passage
