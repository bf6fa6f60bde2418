"""GROBID's endpoints, with its field names and status codes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import BaseModel, Field

import codex
from codex.errors import InputError, LimitError, NoTextError
from codex.export.grobid import Extras
from codex.pipeline.isolation import TimedOut
from codex.server.downloads import MEDIA_TYPES
from codex.server.grobid_tasks import Part, process_citations, process_pdf
from codex.server.service import Served, Service
from codex.server.uploads import MULTIPART

BIBTEX = "application/x-bibtex"
LAST_PAGE = 99_999
# GROBID answers a PDF that it cannot read with 500, and one of these in brackets.
ERROR_CODES = {
    NoTextError: "NO_BLOCKS",
    TimedOut: "TIMEOUT",
    LimitError: "TOO_MANY_TOKENS",
    InputError: "BAD_INPUT_DATA",
}

router = APIRouter(prefix="/api", tags=["GROBID"], default_response_class=PlainTextResponse)


def post_or_put(path: str) -> Callable[[Callable[..., Any]], object]:
    return lambda handle: router.put(path, include_in_schema=False)(router.post(path)(handle))


@router.get("/isalive")
async def is_alive() -> str:
    return "true"


@router.get("/version", response_class=JSONResponse)
async def version() -> dict[str, str]:
    return {"version": codex.__version__, "revision": "codex-sci"}


@router.get("/health", response_class=JSONResponse)
async def readiness(service: Served) -> dict[str, Any]:
    size, busy = service.workers.pool.size, service.workers.busy
    return {"ready": True, "pool": {"maxActive": size, "active": busy, "idle": size - busy}}


class PdfForm(BaseModel):
    """GROBID's other fields are taken and ignored. Consolidation would need the network."""

    input: UploadFile
    includeRawCitations: bool = False
    includeRawAffiliations: bool = False
    segmentSentences: bool = False
    teiCoordinates: list[str] = Field([], description="Of head, p, formula, figure, biblStruct.")
    start: int = Field(-1, le=LAST_PAGE)
    end: int = -1


Pdf = Annotated[PdfForm, MULTIPART]


@post_or_put("/processFulltextDocument")
async def fulltext(service: Served, form: Pdf, request: Request) -> Response:
    """The whole paper as TEI."""
    return await answer_pdf(service, request, form, "fulltext")


@post_or_put("/processHeaderDocument")
async def header(service: Served, form: Pdf, request: Request) -> Response:
    """Its metadata as TEI, or as BibTeX with `Accept: application/x-bibtex`."""
    # GROBID stops at page 2, but many journals print affiliations and the licence at the end.
    return await answer_pdf(service, request, form, "header")


@post_or_put("/processReferences")
async def references(service: Served, form: Pdf, request: Request) -> Response:
    """Its references as TEI, or as BibTeX."""
    return await answer_pdf(service, request, form, "references")


class CitationForm(BaseModel):
    citations: list[str] = Field(min_length=1)
    includeRawCitations: bool = False


Citations = Annotated[CitationForm, Form()]


@post_or_put("/processCitation")
async def citation(service: Served, form: Citations, request: Request) -> Response:
    """One printed reference as a `biblStruct`, or as BibTeX."""
    return await answer_citations(service, request, form, alone=True)


@post_or_put("/processCitationList")
async def citation_list(service: Served, form: Citations, request: Request) -> Response:
    """Printed references, each in a field `citations`, as TEI or BibTeX."""
    return await answer_citations(service, request, form, alone=False)


async def answer_pdf(service: Service, request: Request, form: PdfForm, part: Part) -> Response:
    last = min(form.end, LAST_PAGE) if form.end > 0 else LAST_PAGE
    pages = f"{max(1, form.start)}-{last}" if form.start > 1 or form.end > 0 else None
    options = replace(service.settings.options, structure_only=True, pages=pages)
    extras = Extras(
        raw_citations=form.includeRawCitations,
        raw_affiliations=form.includeRawAffiliations,
        sentences=form.segmentSentences,
        coordinates=form.teiCoordinates,
    )
    bibtex = part != "fulltext" and wants_bibtex(request)
    task = partial(process_pdf, await form.input.read(), options, part, extras, bibtex)
    return await answer(service, request, task, bibtex)


async def answer_citations(
    service: Service, request: Request, form: CitationForm, alone: bool
) -> Response:
    texts, bibtex = form.citations[:1] if alone else form.citations, wants_bibtex(request)
    extras = Extras(raw_citations=form.includeRawCitations)
    task = partial(process_citations, texts, alone, extras, bibtex)
    return await answer(service, request, task, bibtex)


def wants_bibtex(request: Request) -> bool:
    return BIBTEX in request.headers.get("accept", "")


async def answer(
    service: Service, request: Request, task: Callable[[], str], bibtex: bool
) -> Response:
    try:
        text = await service.workers.run(task, client=request)
    except InputError as error:
        code = next(code for kind, code in ERROR_CODES.items() if isinstance(error, kind))
        return PlainTextResponse(f"[{code}] {error.cause}", 500)
    if not text:
        return Response(status_code=204)
    return Response(text, media_type=MEDIA_TYPES[".bib" if bibtex else ".xml"])
