"""The reader's endpoints. They change with the web app, so the OpenAPI document leaves them out."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256 as hashed
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, FastAPI, Form, Query, Request, Response, UploadFile
from fastapi.concurrency import run_in_threadpool

from codex.document import BBox
from codex.errors import CodexError
from codex.server.choices import Output, usable_graphs
from codex.server.downloads import download
from codex.server.reading import corrections, tasks
from codex.server.reading.corrections import Corrected, Links, Standing
from codex.server.reading.shelf import Shelf
from codex.server.reading.words import Quote
from codex.server.service import Served
from codex.server.tasks import export_paper
from codex.server.uploads import content_of
from codex.server.workers import Workers

WIDEST = 3200  # pixels
MOST_BOXES = 1000
FOR_GOOD = "private, max-age=31536000, immutable"  # the address has the file's checksum

router = APIRouter(prefix="/v1/papers", include_in_schema=False)


@dataclass
class Desk:
    shelf: Shelf
    passwords: dict[str, str] = field(default_factory=dict)  # by checksum; never on disk
    correcting: asyncio.Lock = field(default_factory=asyncio.Lock)


def install(app: FastAPI, db: Path | None) -> None:
    app.state.desk = Desk(Shelf(db))
    app.include_router(router)


async def desk_of(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


AtDesk = Annotated[Desk, Depends(desk_of)]


def pdf_of(desk: AtDesk, sha256: str) -> tasks.Pdf:
    return tasks.Pdf(desk.shelf.file(sha256), desk.passwords.get(sha256))


def paper_of(desk: AtDesk, sha256: str) -> int:
    return desk.shelf.paper(sha256)


ItsPdf = Annotated[tasks.Pdf, Depends(pdf_of)]
ItsPaper = Annotated[int, Depends(paper_of)]


@router.get("")
def newest(desk: AtDesk) -> list[dict[str, Any]]:
    return desk.shelf.newest()


@router.post("")
async def upload(
    service: Served, desk: AtDesk, file: UploadFile, password: Annotated[str | None, Form()] = None
) -> dict[str, str]:
    """Read a file into the library, unless it is there already."""
    content = await content_of(file)
    sha256 = (await run_in_threadpool(hashed, content.data)).hexdigest()
    if not await run_in_threadpool(desk.shelf.has, sha256):
        options = replace(service.settings.options, password=password)
        task = partial(tasks.read, content, options)
        record, recipe = await service.workers.run(task, service.settings.job_budget)
        await run_in_threadpool(desk.shelf.add, content, sha256, record, recipe)
        if password:
            desk.passwords[sha256] = password
    return {"sha256": sha256}


@router.get("/{sha256}")
async def document(
    service: Served, desk: AtDesk, paper: ItsPaper, sha256: str, output: Annotated[Output, Query()]
) -> Response:
    packing, password = output.packing(), desk.passwords.get(sha256)
    # Drawing every page of a report would keep the pages that are on screen waiting.
    workers = service.workers if packing.format.illustrated else service.quick
    task = partial(export_paper, desk.shelf.db, paper, packing, password)
    return download(await workers.run(task))


@router.delete("/{sha256}", status_code=204)
def remove(desk: AtDesk, sha256: str) -> None:
    desk.shelf.remove(sha256)
    desk.passwords.pop(sha256, None)


@router.get("/{sha256}/pages")
async def page_sizes(service: Served, pdf: ItsPdf) -> list[tuple[float, float]]:
    return await service.quick.run(partial(tasks.sizes, pdf))


@router.post("/{sha256}/password")
async def unlock(
    service: Served,
    desk: AtDesk,
    sha256: str,
    pdf: ItsPdf,
    password: Annotated[str, Body(embed=True)],
) -> list[tuple[float, float]]:
    sizes = await page_sizes(service, pdf._replace(password=password))
    desk.passwords[sha256] = password
    return sizes


@router.get("/{sha256}/pages/{number}")
async def page(
    service: Served,
    request: Request,
    pdf: ItsPdf,
    number: int,
    width: Annotated[int, Query(ge=100, le=WIDEST)],
) -> Response:
    jpeg = await service.quick.run(partial(tasks.picture, pdf, number, width), client=request)
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": FOR_GOOD})


@router.post("/{sha256}/pages/{number}/words")
async def words(
    service: Served,
    request: Request,
    pdf: ItsPdf,
    number: int,
    quote: Annotated[Quote, Body()],
    within: Annotated[list[BBox], Body(min_length=1, max_length=MOST_BOXES)],
) -> list[BBox]:
    return await service.quick.run(partial(tasks.words, pdf, number, quote, within), client=request)


@dataclass
class Change:
    links: Links
    before: Standing


@dataclass
class Name:
    """That of an entity or a cell of a paper."""

    service: Served
    desk: AtDesk
    sha256: str
    item: str

    async def standing(self) -> Standing:
        packed = await run_in_threadpool(self.desk.shelf.packed, self.sha256)
        task = partial(corrections.standing_of, packed, self.item, self._graphs())
        return await self.service.quick.run(task)

    async def change(self, how: Callable[..., Corrected], workers: Workers) -> Change:
        shelf, graphs = self.desk.shelf, self._graphs()
        async with self.desk.correcting:  # or the later of two corrections would undo the earlier
            before = await self.standing()
            packed = await run_in_threadpool(shelf.packed, self.sha256)
            try:
                record, links = await workers.run(partial(how, packed, self.item, graphs=graphs))
                await run_in_threadpool(shelf.replace, self.sha256, record)
            except CodexError:  # what is refused must teach the linker nothing
                await run_in_threadpool(corrections.restore_verdicts, before, graphs)
                raise
        return Change(links, before)

    def _graphs(self) -> list[str]:
        return usable_graphs(self.service.settings.options)


ItsName = Annotated[Name, Depends()]


@router.get("/{sha256}/links/{item}")
async def linked_name(name: ItsName) -> str:
    """What a verdict would be filed under."""
    return (await name.standing()).name


@router.put("/{sha256}/links/{item}")
async def correct(
    name: ItsName, id: Annotated[str | None, Body(embed=True, min_length=1)] = None
) -> Change:
    return await name.change(partial(corrections.decide, identifier=id), name.service.quick)


@router.delete("/{sha256}/links/{item}")
async def forget(name: ItsName) -> Change:
    how = partial(corrections.leave_to_linker, options=name.service.settings.options)
    return await name.change(how, name.service.workers)


@router.post("/{sha256}/links/{item}/undo")
async def undo(name: ItsName, before: Standing) -> Change:
    return await name.change(partial(corrections.go_back, standing=before), name.service.quick)
