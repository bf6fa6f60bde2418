"""CPU time of the annotator's operations, in a project of any size made from a library's papers."""

import os
import resource
from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Annotated

import typer

from codex.annotation import history, marks
from codex.annotation.anchoring import Place
from codex.annotation.export import to_jsonl
from codex.annotation.overview import overview_of
from codex.annotation.papers import add_papers, list_papers
from codex.annotation.passages import text_of
from codex.annotation.scheme import Definition, define
from codex.annotation.search import Query, mark_all, search
from codex.annotation.shelves import documents_of
from codex.annotation.store import Project, count, create_project, open_project, project_path
from codex.annotation.suggestions import least_certain
from codex.annotation.training import train
from codex.cli.scores import AsJson, print_scores
from codex.document import Document
from codex.entities import find_entities
from codex.entities.features import GROUPS
from codex.library.store import open_library

CONCEPTS, MARKS_A_PAPER = 4, 40


def main(
    db: Annotated[Path, typer.Argument(exists=True, help="A library, whose papers are repeated.")],
    papers: int = 500,
    as_json: AsJson = False,
) -> None:
    with open_library(db) as library:
        numbers = [row[0] for row in library.execute("SELECT id FROM papers WHERE status = 'done'")]
        originals = list(documents_of(library, numbers[:papers]))
    for document in originals:
        document.entities = find_entities(document)
    documents = [
        each.model_copy(update={"source": each.source.model_copy(update={"sha256": str(number)})})
        for number, each in enumerate(islice(cycle(originals), papers))
    ]
    times: dict[str, dict[str, float | None]] = {}

    def timed(name: str, call: Callable[..., object], *values: object) -> None:
        start = process_time()
        call(*values)
        times[name] = {"ms": round(1000 * (process_time() - start))}

    with TemporaryDirectory() as home:
        os.environ["CODEX_SCI_HOME"] = home
        with open_project(path := project_path(create_project("large"))) as project:
            timed("add the papers", add_papers, project, documents, None)
            annotate(project, documents)
            title = f"{papers} papers, {count(project, 'marks'):,} marks"
            timed("train, score and suggest", train, path, 0, tuple(GROUPS), Path(home))
            timed("next suggestions", least_certain, project, 20)
            timed("open a paper", text_of, project, papers)
            timed("list papers and concepts", lambda: (list_papers(project), overview_of(project)))
            timed("reject a span", marks.reject, project, Place(1, 0, 1), 1)
            for words in ("patients", "*ase", "the"):
                timed(f"search {words}", search, project, Query(words), 50)
            timed("mark all of patients", mark_all, project, Query("patients"), 1)
            timed("undo that", history.reverse, project, history.history_of(project).undo.id)
            timed("export", to_jsonl, project, None, "annotated")
            title += f", file {path.stat().st_size / 1e6:.0f} MB"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print_scores(f"{title}, peak {peak:.0f} MB", times, as_json)


def annotate(project: Project, documents: list[Document]) -> None:
    """With the first mentions that the shipped model finds in each paper."""
    project.execute("PRAGMA synchronous = OFF")
    found = Counter(e.type for each in documents for e in each.entities if not e.quantity)
    concepts = {
        kind: define(project, "concepts", Definition(kind))
        for kind, _ in found.most_common(CONCEPTS)
    }
    for paper, document in enumerate(documents, 1):
        numbers = {passage.text: passage.id for passage in text_of(project, paper).passages}
        passages = {each.id: numbers.get(each.text) for each in document.passages()}
        chosen = [e for e in document.entities if e.type in concepts and passages[e.passage]]
        for entity in chosen[:MARKS_A_PAPER]:
            place = Place(passages[entity.passage], entity.start, entity.end)
            marks.mark(project, place, concepts[entity.type])


if __name__ == "__main__":
    typer.run(main)
