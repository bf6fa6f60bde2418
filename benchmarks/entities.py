"""Words a CPU second of entities, relations and results, and of spaCy's default NER network."""

from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Annotated

import spacy
import typer

import codex
from codex.cli.scores import AsJson, print_scores
from codex.document import Document
from codex.entities import find_entities
from codex.relations import find_relations
from codex.relations.results import find_results


def main(
    folders: Annotated[list[Path], typer.Argument(exists=True, help="Searched for PDFs.")],
    every: Annotated[int, typer.Option(min=1, help="Take every nth PDF.")] = 1,
    as_json: AsJson = False,
) -> None:
    pdfs = [pdf for folder in folders for pdf in sorted(folder.rglob("*.pdf"))][::every]
    papers = [codex.extract(pdf, structure_only=True) for pdf in pdfs]
    words = sum(len(passage.text.split()) for paper in papers for passage in paper.passages())
    tools = {"spaCy": spacy_ner(), "codex": knowledge}
    seconds = dict.fromkeys(tools, 0.0)
    # The tools take turns, so that a change in the machine's load falls on both.
    for paper in papers:
        for name, tool in tools.items():
            start = process_time()
            tool(paper)
            seconds[name] += process_time() - start
    scores = {
        name: {"words a second": round(words / spent), "ratio": seconds["spaCy"] / spent}
        for name, spent in seconds.items()
    }
    print_scores(f"{len(pdfs):,} PDFs, {words:,} words", scores, as_json)


def knowledge(paper: Document) -> None:
    """Its time includes the loading of each model."""
    paper.entities = find_entities(paper)
    find_relations(paper)
    find_results(paper)


def spacy_ner() -> Callable[[Document], object]:
    """Untrained, which takes as long as trained."""
    nlp = spacy.blank("en")
    ner = nlp.add_pipe("ner")
    for label in ("chemical", "disease"):
        ner.add_label(label)
    nlp.initialize()
    return lambda paper: list(nlp.pipe(passage.text for passage in paper.passages()))


if __name__ == "__main__":
    typer.run(main)
