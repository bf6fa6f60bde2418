"""What the annotator learns from a user who marks a few names and then answers suggestions.

The user is played from a fully annotated corpus, and the models are scored on another part of it.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from codex.annotation import marks
from codex.annotation.anchoring import Place
from codex.annotation.errors import Conflict
from codex.annotation.examples import as_text, decided, development, types_of, whole
from codex.annotation.learning import learn_tagger
from codex.annotation.papers import add_papers
from codex.annotation.passages import passages_in
from codex.annotation.scheme import Definition, define
from codex.annotation.store import Project, count, create_project, open_project, project_path
from codex.annotation.suggestions import least_certain, replace_suggestions, suggest
from codex.cli.scores import AsJson, print_scores
from codex.corpora.annotated import Text
from codex.corpora.labelled import read_labelled
from codex.document import Document, Paragraph, Section, Source
from codex.evaluation.entities import ALL, score_texts
from codex.learn.modelfile import Model, save_model
from codex.pipeline.options import Options
from codex.training.entities import Settings, annotated, train_tagger

Corpus = Annotated[Path, typer.Argument(exists=True)]


def main(
    train: Corpus, test: Corpus, names: int = 30, answers: int = 200, as_json: AsJson = False
) -> None:
    texts, held_out = read_labelled(train), read_labelled(test)
    with TemporaryDirectory() as home:
        os.environ["CODEX_SCI_HOME"] = home
        with open_project(project_path(create_project("played"))) as project:
            truth, file = fill(project, texts, names), Path(home, "model.npz")
            types, numbers = types_of(project), range(1, len(texts) + 1)

            def score(model: Model) -> dict[str, float | None]:
                save_model(model, file)
                rows = score_texts(held_out, Options(models=[file], graphs=[]))
                return {
                    **rows.get(ALL, next(iter(rows.values()))),
                    "count": count(project, "marks"),
                }

            scores = {}
            papers = [passages_in(project, number) for number in numbers]
            for name, choose in (("all text", whole), ("marked sentences", decided)):
                plain = (as_text("", paper, choose(paper[0]), types) for paper in papers)
                scores[name] = score(train_tagger(annotated(plain), Settings()))
            scores["annotator"] = score(learn_tagger(development(project), types, Settings()))
            replace_suggestions(project, [row for p in papers for row in suggest(p, file, types)])
            for each in least_certain(project, answers).suggestions:
                place = Place(each.passage, each.start, each.end)
                answer = marks.mark if truth.get(place) == each.concept else marks.reject
                answer(project, place, each.concept)
            reviewed = learn_tagger(development(project), types, Settings())
            scores[f"and {answers} answers"] = score(reviewed)
    print_scores(f"{names} names in {len(texts)} texts", scores, as_json)


def fill(project: Project, texts: Sequence[Text], names: int) -> dict[Place, int]:
    """Each text is a paper of one passage. The commoner a name, the likelier it is marked."""
    project.execute("PRAGMA synchronous = OFF")
    sections = ([Section(title="", paragraphs=[Paragraph(id="p", text=t.text)])] for t in texts)
    documents = (
        Document(source=Source(name="text", sha256=str(number)), sections=each)
        for number, each in enumerate(sections)
    )
    add_papers(project, documents, "development")
    kinds = sorted({each.type for text in texts for each in text.annotations})
    concepts = {kind: define(project, "concepts", Definition(kind)) for kind in kinds}
    truth = {
        Place(number, each.start, each.end): concepts[each.type]
        for number, text in enumerate(texts, 1)
        for each in text.annotations
    }
    words = {
        place: texts[place.passage - 1].text[place.start : place.end].lower() for place in truth
    }
    chosen = set(Random(0).sample(list(words.values()), names))
    for place, concept in truth.items():
        if words[place] in chosen:
            with suppress(Conflict):
                marks.mark(project, place, concept)
    return truth


if __name__ == "__main__":
    typer.run(main)
