"""Searching, marking, relating and reviewing."""

from typing import Annotated

from fastapi import APIRouter, Body
from fastapi import Query as Parameter
from pydantic import BaseModel

from codex.annotation import marks, search
from codex.annotation.anchoring import Place
from codex.annotation.papers import Role, set_done
from codex.annotation.search import Hits, Marking, Query
from codex.annotation.suggestions import Queue, least_certain
from codex.server.annotate.access import Opened

router = APIRouter()

Limit = Annotated[int, Parameter(ge=1, le=1000)]


class Words(BaseModel):
    """Offsets count code points, and are widened to whole words."""

    passage: int
    start: int
    end: int

    def place(self) -> Place:
        return Place(self.passage, self.start, self.end)


class Decision(Words):
    concept: int
    rejected: bool = False
    replaces: int | None = None


class Relating(BaseModel):
    relation: int
    head: int
    tail: int
    rejected: bool = False


@router.patch("/{key}/passages", status_code=204)
def finish(project: Opened, ids: list[int], done: Annotated[bool, Body()]) -> None:
    """Say whether all there is to mark in some passages is marked."""
    project.change(set_done, ids, done)


@router.post("/{key}/spans", status_code=204)
def decide(project: Opened, decision: Decision) -> None:
    """Mark some words as a concept, or reject them as one."""
    if decision.rejected:
        project.change(marks.reject, decision.place(), decision.concept)
    else:
        project.change(marks.mark, decision.place(), decision.concept, decision.replaces)


@router.delete("/{key}/spans/{span}", status_code=204)
def remove_span(project: Opened, span: int) -> None:
    """Remove a mark or a rejection."""
    project.change(marks.remove_span, span)


@router.post("/{key}/statements", status_code=204)
def relate(project: Opened, relating: Relating) -> None:
    """Relate two marks, or reject a relation between them."""
    project.change(marks.relate, **relating.model_dump())


@router.delete("/{key}/statements/{statement}", status_code=204)
def remove_statement(project: Opened, statement: int) -> None:
    """Remove a relation between two marks."""
    project.change(marks.remove_statement, statement)


@router.get("/{key}/hits")
def hits(
    project: Opened,
    text: str,
    match_case: bool = False,
    role: Role | None = None,
    limit: Limit = 50,
) -> Hits:
    """Search a project's papers for a phrase."""
    return project.read(search.search, Query(text, match_case, role), limit)


@router.post("/{key}/hits")
def mark_all(
    project: Opened, query: Query, concept: Annotated[int, Body()], but: list[Words]
) -> Marking:
    """Mark all hits of a search, `but` some."""
    return project.change(search.mark_all, query, concept, [words.place() for words in but])


@router.get("/{key}/suggestions")
def suggestions(project: Opened, concept: int | None = None, limit: Limit = 20) -> Queue:
    """What the last model suggests, least certain first."""
    return project.read(least_certain, limit, concept)
