"""What a window needs to know of a project at every step."""

from dataclasses import dataclass
from pathlib import Path

from codex.annotation.history import History, history_of
from codex.annotation.scheme import Term, list_terms
from codex.annotation.store import Project, count, open_project, project_paths
from codex.entities.features import GROUPS
from codex.errors import CodexError


@dataclass
class Listed:
    key: str
    name: str
    papers: int = 0
    marks: int = 0
    problem: str | None = None  # why its file cannot be opened


@dataclass
class Overview:
    name: str
    papers: int
    concepts: list[Term]
    relations: list[Term]
    history: History
    model: int | None  # the run that made the present suggestions
    features: dict[str, str]  # what training may be told to look at


def list_projects() -> list[Listed]:
    return list(map(_listed, project_paths()))


def overview_of(project: Project) -> Overview:
    terms = list_terms(project, "concepts"), list_terms(project, "relations")
    (model,) = project.execute("SELECT max(id) FROM runs WHERE status = 'done'").fetchone()
    papers = count(project, "papers")
    return Overview(_name(project), papers, *terms, history_of(project), model, GROUPS)


def _listed(path: Path) -> Listed:
    try:
        with open_project(path) as project:
            return Listed(
                path.stem, _name(project), count(project, "papers"), count(project, "marks")
            )
    except CodexError as error:
        return Listed(path.stem, path.stem, problem=str(error))


def _name(project: Project) -> str:
    return str(project.execute("SELECT name FROM project").fetchone()[0])
