"""Projects, their history, and their concepts and relations."""

from typing import Annotated

from fastapi import APIRouter, Body, UploadFile

from codex.annotation import history, scheme, store
from codex.annotation.mindmap import Outline, read_mind_map
from codex.annotation.overview import Listed, Overview, list_projects, overview_of
from codex.annotation.scheme import Definition, Proposal, Table
from codex.server.annotate.access import Opened, Training

router = APIRouter()


@router.get("")
def projects() -> list[Listed]:
    """List the annotation projects."""
    return list_projects()


@router.post("", status_code=201)
def create_project(name: Annotated[str, Body(embed=True, max_length=1000)]) -> dict[str, str]:
    """Start a project. Its `key` names it in the other paths."""
    return {"key": store.create_project(name)}


@router.get("/{key}")
def overview(project: Opened) -> Overview:
    """The concepts, the relations, and the steps that can be undone and redone."""
    return project.read(overview_of)


@router.delete("/{key}", status_code=204)
def delete_project(project: Opened, trainer: Training) -> None:
    """Delete a project for good."""
    trainer.stop(project.path)
    store.delete_project(project.path)


@router.post("/{key}/history/{step}", status_code=204)
def reverse(project: Opened, step: int) -> None:
    """Undo or redo the step that is next."""
    project.change(history.reverse, step)


@router.post("/{key}/terms/{table}", status_code=201)
def define(project: Opened, table: Table, definition: Definition) -> dict[str, int]:
    """Add a concept or a relation."""
    return {"id": project.change(scheme.define, table, definition)}


@router.put("/{key}/terms/{table}/{term}", status_code=204)
def redefine(project: Opened, table: Table, term: int, new: Definition, old: Definition) -> None:
    """Change a concept or a relation, if it still is as `old` says."""
    project.change(scheme.redefine, table, term, new, old)


@router.delete("/{key}/terms/{table}/{term}", status_code=204)
def remove_term(
    project: Opened, table: Table, term: int, uses: int, into: int | None = None
) -> None:
    """Delete a term that has `uses` annotations, or merge it `into` another."""
    project.change(scheme.remove_term, table, term, uses, into)


@router.post("/mind-map")
def read_map(file: UploadFile) -> Outline:
    """What a mind map proposes. Nothing is stored."""
    return read_mind_map(file.file.read())


@router.post("/{key}/terms", status_code=204)
def adopt(project: Opened, concepts: list[Proposal], relations: list[Proposal]) -> None:
    """Add the terms that were chosen from a mind map."""
    project.change(scheme.adopt, concepts, relations)
