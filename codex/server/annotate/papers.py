"""A project's papers, from uploads and from the library."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Form, UploadFile
from fastapi.concurrency import run_in_threadpool

from codex.annotation import papers
from codex.annotation.papers import Intake, Paper, Role
from codex.annotation.passages import PaperText, text_of
from codex.annotation.shelves import MAX_LISTED, Shelf, documents_of, shelf_of
from codex.document import Document
from codex.library.store import NoLibrary, open_library
from codex.pipeline.api import extract_input
from codex.server.annotate.access import Opened
from codex.server.service import Served, Service
from codex.server.uploads import content_of

router = APIRouter()

Password = Annotated[str | None, Form()]


@router.get("/{key}/papers")
def list_papers(project: Opened) -> list[Paper]:
    """List a project's papers."""
    return project.read(papers.list_papers)


@router.post("/{key}/papers")
async def upload(
    service: Served,
    project: Opened,
    file: UploadFile,
    role: Role | None = None,
    password: Password = None,
) -> Intake:
    """Add a PDF or a text file. One that is there already is read anew."""
    document = await _read(service, file, password)
    return await run_in_threadpool(project.change, papers.add_papers, [document], role)


@router.get("/{key}/papers/{paper}")
def text(project: Opened, paper: int) -> PaperText:
    """A paper's passages, with their annotations."""
    return project.read(text_of, paper)


@router.put("/{key}/papers/{paper}")
async def replace_paper(
    service: Served, project: Opened, paper: int, file: UploadFile, password: Password = None
) -> Intake:
    """Carry a paper's annotations over to another file of it."""
    document = await _read(service, file, password)
    return await run_in_threadpool(project.change, papers.replace_paper, paper, document)


@router.patch("/{key}/papers/{paper}", status_code=204)
def set_role(project: Opened, paper: int, role: Annotated[Role, Body(embed=True)]) -> None:
    """Move a paper to the other set."""
    project.change(papers.set_role, paper, role)


@router.delete("/{key}/papers/{paper}", status_code=204)
def remove_paper(project: Opened, paper: int) -> None:
    """Remove a paper with its annotations."""
    project.change(papers.remove_paper, paper)


@router.get("/{key}/library")
def shelf(service: Served, project: Opened, q: str = "", collection: str = "") -> Shelf:
    """The library's papers that can be added."""
    with suppress(NoLibrary), open_library(service.settings.db) as library:
        return project.read(shelf_of, library, q, collection)
    return Shelf([], [])


@router.post("/{key}/library")
def from_library(
    service: Served,
    project: Opened,
    ids: Annotated[list[int], Body(max_length=MAX_LISTED)],
    role: Annotated[Role | None, Body()] = None,
) -> Intake:
    """Add papers of the library. Those that are there already take its present text."""
    with open_library(service.settings.db) as library:
        return project.change(papers.add_papers, documents_of(library, ids), role)


async def _read(service: Service, file: UploadFile, password: str | None) -> Document:
    options = replace(service.settings.options, structure_only=True, password=password)
    return await service.workers.run_when_free(
        partial(extract_input, await content_of(file), options)
    )
