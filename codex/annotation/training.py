"""One run of training, in a process of its own: learn, score, suggest, and store all at once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from codex.annotation.examples import (
    development,
    marked_names,
    papers_in,
    types_of,
    with_relations_judged,
)
from codex.annotation.learning import learn_tagger
from codex.annotation.passages import Passage, passages_in
from codex.annotation.scoring import Score, mark_papers, marked_entities
from codex.annotation.store import Project, open_project, snapshot
from codex.annotation.suggestions import replace_suggestions, suggest
from codex.errors import InputError
from codex.learn.modelfile import save_model
from codex.library.papers import update
from codex.library.store import transaction
from codex.training.entities import Settings, with_relations

# Where each stage ends on the bar.
LEARNED, SCORED = 0.6, 0.7
PARTLY_ANNOTATED = (
    "Some scores come from passages that are not done, where a mention that you have not marked"
    " yet counts as the model's mistake."
)


@dataclass
class Report:
    concepts: list[Score]
    relations: list[Score]
    notes: list[str]


REPORT = TypeAdapter(Report)


def train(path: Path, run: int, groups: tuple[str, ...], scratch: Path) -> None:
    """The user may go on annotating: this sees the project as it was at the start."""
    file = scratch / "model.npz"
    with open_project(path) as project, open_project(path) as writer:

        def say(message: str, progress: float) -> None:
            update(writer, "runs", run, {"message": message, "progress": progress})

        def papers(
            role: str, message: str, start: float, end: float
        ) -> Iterator[Sequence[Passage]]:
            numbers = papers_in(project, role)
            for done, paper in enumerate(numbers):
                say(message, start + (end - start) * done / len(numbers))
                yield passages_in(project, paper)

        with snapshot(project):
            types, lessons, notes = types_of(project), development(project), _notes(project)
            joined = [with_relations_judged(each, types) for each in lessons]
            model = learn_tagger(
                lessons,
                types,
                Settings(groups=groups),
                lambda share: say("Learning", LEARNED * share),
            )
            try:
                model = with_relations(model, [text for text in joined if text.text])
            except InputError as error:
                notes.append(f"No relation was learned, as {error.cause}.")
            save_model(model, file)
            held_out = papers("validation", "Scoring", LEARNED, SCORED)
            mentions, relations = mark_papers(held_out, file, types, marked_names(project))
            marks = Counter(e.type for each in lessons for e in marked_entities(each, types))
            statements = Counter(each.type for text in joined for each in text.statements)
            report = Report(
                mentions.scores(types.concepts.values(), marks),
                relations.scores(types.relations.values(), statements),
                notes,
            )
            rest = papers("development", "Suggesting", SCORED, 1)
            suggestions = [row for passages in rest for row in suggest(passages, file, types)]
        with transaction(writer):
            replace_suggestions(writer, suggestions)
            results = {"report": REPORT.dump_json(report).decode(), "model": file.read_bytes()}
            update(writer, "runs", run, {"status": "done", "message": "", "progress": 1, **results})


def _notes(project: Project) -> list[str]:
    unfinished = project.execute(
        "SELECT 1 FROM spans JOIN passages ON passages.id = passage"
        " JOIN papers ON papers.id = spans.paper WHERE role = 'validation' AND NOT done"
    )
    return [PARTLY_ANNOTATED] if unfinished.fetchone() else []
