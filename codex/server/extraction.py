"""Files and text in, documents out."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Query, Request, Response, UploadFile
from pydantic import BaseModel, Field

from codex.export import FORMATS
from codex.pipeline.inputs import Content
from codex.server import tasks
from codex.server.choices import (
    NO_REPEATS,
    Knowledge,
    Output,
    Reading,
    example,
    merged,
    model_files,
    shown_with,
)
from codex.server.downloads import A_DOCUMENT, download
from codex.server.service import Served
from codex.server.uploads import MULTIPART, content_of

router = APIRouter(prefix="/v1", tags=["Extraction"], dependencies=NO_REPEATS)


class Upload(Reading):
    model_config = shown_with("file", "password")

    file: UploadFile = Field(description="A PDF, or text in a file that ends in .txt.")
    password: str = ""


class Order(NamedTuple):
    content: Content
    task: Callable[[Content], Content]


async def order_of(
    service: Served, form: Annotated[Upload, MULTIPART], query: Annotated[Reading, Query()]
) -> Order:
    asked = merged(form, query)
    options = asked.options(
        service.settings.options,
        pages=asked.pages or None,
        password=asked.password or None,
        structure_only=asked.structure_only,
        reader=asked.reader,
    )
    task = partial(tasks.extract, options=options, packing=asked.packing())
    return Order(await content_of(form.file), task)


Ordered = Annotated[Order, Depends(order_of)]


@router.post("/extract", responses=A_DOCUMENT)
async def extract(service: Served, order: Ordered, request: Request) -> Response:
    """Extract a PDF or a text file. The parameters may also be fields of the form."""
    return download(await service.workers.run(partial(order.task, order.content), client=request))


class Text(Output, Knowledge):
    model_config = example(text="Aspirin eases headache.")

    text: str = Field(min_length=1)


@router.post("/enrich", responses=A_DOCUMENT)
async def enrich(
    service: Served, body: Text, query: Annotated[Output, Query()], request: Request
) -> Response:
    """Find the entities, links and relations of plain text. Each line is a paragraph."""
    asked = merged(body, query)
    options = asked.options(service.settings.options, structure_only=False)
    content = Content(asked.text.encode(), "text.txt")
    task = partial(tasks.extract, content, options, asked.packing())
    return download(await service.workers.run(task, client=request))


class Saved(Output):
    model_config = shown_with("document", "file", "password")

    document: UploadFile = Field(description="The JSON that an extraction gave.")
    file: UploadFile | None = Field(None, description="Its PDF, for formats that show pictures.")
    password: str = ""


@router.post("/convert", responses=A_DOCUMENT)
async def convert(
    service: Served,
    form: Annotated[Saved, MULTIPART],
    query: Annotated[Output, Query()],
    request: Request,
) -> Response:
    """Write an extracted document in another format, without reading the PDF again."""
    packing = merged(form, query).packing()
    saved = await content_of(form.document)
    pdf = await content_of(form.file) if form.file else None
    task = partial(tasks.convert, saved, pdf, form.password or None, packing)
    return download(await service.quick.run(task, client=request))


class FormatEntry(BaseModel):
    name: str
    ending: str
    summary: str
    several: bool = Field(description="Whether it has a file for each table, which `zip` gives.")


@router.get("/formats")
async def formats() -> list[FormatEntry]:
    """The values that `to` takes."""
    return [FormatEntry.model_validate(vars(each)) for each in FORMATS.values()]


class ModelEntry(BaseModel):
    name: str
    default: bool


@router.get("/models")
async def models(service: Served) -> list[ModelEntry]:
    """The values that `model` takes."""
    usual = service.settings.options
    files = model_files(usual)
    return [ModelEntry(name=name, default=file in usual.models) for name, file in files.items()]
