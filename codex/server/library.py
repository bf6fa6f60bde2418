"""Searching the library, and taking a paper out."""

from functools import partial
from itertools import islice
from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Response
from pydantic import BaseModel, Field

from codex.library.search import Filters, search
from codex.library.store import open_library
from codex.library.stored import has_paper, pdf_of
from codex.server import tasks
from codex.server.choices import NO_REPEATS, Names, Output, Strict
from codex.server.downloads import A_DOCUMENT, download
from codex.server.problems import NotFound
from codex.server.service import Served

router = APIRouter(prefix="/v1/library", tags=["Library"])


class Search(Strict):
    q: str = Field("", max_length=2000, description='Words, "a phrase", a OR b, NOT a, prefix*.')
    entity: Names = Field([], description="Mentions this, under any of its names.")
    type: Names = Field([], description="Has entities of this type.")
    parts: Names = Field([], alias="in", description="Look only in title, methods, table ...")
    year: str | None = Field(None, description="2020, 2015-2020 or 2015-.")
    author: Names = Field([], description="Smith, or J. Smith.")
    collection: Names = Field([], description="A collection, group or sub-folder.")
    tag: Names = Field([], description="One of the user's tags.")
    limit: int = Field(10, ge=1, le=500)
    offset: int = Field(0, ge=0, le=10_000)


class Hits(BaseModel):
    hits: list[dict[str, Any]] = Field(description="As `search --json`, with `name` for `path`.")
    more: bool


@router.get("/search")
def search_library(service: Served, asked: Annotated[Search, Query()]) -> Hits:
    """Papers, each with its best passage. With no words or filters, all, in the order added."""
    only = Filters(
        asked.entity, asked.type, asked.parts, asked.year, asked.author, asked.collection, asked.tag
    )
    with open_library(service.settings.db) as store:
        found = search(store, asked.q, only, asked.offset + asked.limit + 1)
        hits = [hit.as_dict() for hit in islice(found, asked.offset, None)]
    for hit in hits:
        path = hit.pop("path")  # its folder is the server's own business
        hit["name"] = path and PurePath(path).name
    return Hits(hits=hits[: asked.limit], more=len(hits) > asked.limit)


def shelved(service: Served, id: Annotated[int, Path(ge=0, lt=2**63)]) -> int:
    with open_library(service.settings.db) as store:
        if not has_paper(store, id):
            raise NotFound(f"the library has no paper {id}", "take the id from a search")
    return id


Shelved = Annotated[int, Depends(shelved)]


@router.get("/papers/{id}", responses=A_DOCUMENT, dependencies=NO_REPEATS)
async def paper(service: Served, id: Shelved, output: Annotated[Output, Query()]) -> Response:
    """A paper's document, under the library's metadata."""
    task = partial(tasks.export_paper, service.settings.db, id, output.packing())
    return download(await service.quick.run(task))


@router.get("/papers/{id}/pdf")
def pdf(service: Served, id: Shelved) -> Response:
    with open_library(service.settings.db) as store:
        return download(pdf_of(store, id))
