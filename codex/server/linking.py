"""Names and tables to graphs, and the user's corrections."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response, UploadFile
from pydantic import BaseModel, Field, StringConstraints

from codex.kg.feedback import forget_feedback
from codex.linking.wording import MAX_NAME_LENGTH
from codex.pipeline import lookup
from codex.server import tasks
from codex.server.choices import (
    NO_QUERY,
    NO_REPEATS,
    Knowledge,
    Names,
    Output,
    Strict,
    chosen_graphs,
    example,
    graphs_to_correct,
    merged,
    shown_with,
    usable_graphs,
)
from codex.server.downloads import A_DOCUMENT, download
from codex.server.service import Served
from codex.server.uploads import MULTIPART, content_of

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME_LENGTH, pattern=r"\w")
]

router = APIRouter(prefix="/v1", tags=["Linking"], dependencies=NO_REPEATS)


class Question(Knowledge):
    model_config = example(mention="MS", context="Multiple sclerosis (MS) is chronic.")

    mention: Name
    context: str = Field("", max_length=20_000)
    type: str | None = Field(None, max_length=80, description="If known: disease, Cell line ...")


@router.post("/disambiguate", dependencies=NO_QUERY)
async def disambiguate(service: Served, asked: Question, request: Request) -> lookup.Meaning:
    """What a mention means in its context, and what else it might."""
    options = asked.options(service.settings.options)
    kind = "_".join(asked.type.lower().split()) if asked.type else None
    task = partial(lookup.disambiguate, asked.mention, asked.context, kind, options)
    return await service.workers.run(task, client=request)


class TableChoices(Output):
    kg: Names = Field([], description="Graphs to link to; see /v1/graphs.")
    header: bool | None = Field(None, description="Whether the first row has the headings.")


class TableUpload(TableChoices):
    model_config = shown_with("file")

    file: UploadFile = Field(description="CSV, TSV or XLSX.")


@router.post("/link", responses=A_DOCUMENT)
async def link(
    service: Served,
    form: Annotated[TableUpload, MULTIPART],
    query: Annotated[TableChoices, Query()],
    request: Request,
) -> Response:
    """Link a table's cells, and give its columns types and properties."""
    asked, usual = merged(form, query), service.settings.options
    options = replace(usual, graphs=chosen_graphs(asked.kg, usual))
    content = await content_of(form.file)
    task = partial(tasks.link_table, content, options, asked.header, asked.packing())
    return download(await service.workers.run(task, client=request))


class GraphEntry(BaseModel):
    name: str
    entities: int
    default: bool


@router.get("/graphs")
async def graphs(service: Served) -> list[GraphEntry]:
    """The values that `kg` takes."""
    usual = service.settings.options
    counts = await service.quick.run(partial(tasks.count_entities, usable_graphs(usual)))
    return [
        GraphEntry(name=n, entities=size, default=n in usual.graphs) for n, size in counts.items()
    ]


class GraphSearch(Strict):
    q: str = Field(max_length=MAX_NAME_LENGTH)
    kg: Names = Field([], description="Default: the server's graphs.")
    limit: int = Field(10, ge=1, le=100)


@router.get("/graphs/search")
async def search(service: Served, asked: Annotated[GraphSearch, Query()]) -> list[lookup.Found]:
    """The entities whose names are like a text."""
    graphs = chosen_graphs(asked.kg, service.settings.options)
    return await service.quick.run(partial(lookup.search_graphs, asked.q, graphs, asked.limit))


class Verdict(Strict):
    model_config = example(mention="ASA", id="http://id.nlm.nih.gov/mesh/D001241", right=True)

    mention: Name = Field(description="An entity's `long_form` if it has one, or else its text.")
    id: str = Field(min_length=1, max_length=2000)
    right: bool = Field(True, description="False: the mention never means this entity.")
    kg: str | None = Field(None, description="Default: the first graph that has the entity.")


@router.post("/feedback", dependencies=NO_QUERY)
async def feedback(service: Served, verdict: Verdict) -> Verdict:
    """Say what a name means, or does not. Later links follow it, also on the command line."""
    graphs = graphs_to_correct([verdict.kg] if verdict.kg else [], service.settings.options)
    task = partial(lookup.record_verdict, verdict.mention, verdict.id, verdict.right, graphs)
    return verdict.model_copy(update={"kg": await service.quick.run(task)})


class Retraction(Strict):
    mention: Name
    kg: Names = Field([], description="Default: every graph.")


class Forgotten(BaseModel):
    verdicts: int


@router.delete("/feedback")
def forget(service: Served, asked: Annotated[Retraction, Query()]) -> Forgotten:
    """Drop the verdicts on a name."""
    graphs = graphs_to_correct(asked.kg, service.settings.options)
    return Forgotten(verdicts=sum(forget_feedback(graph, asked.mention) for graph in graphs))
