"""The Reconciliation Service API 0.2: /reconcile/NAME for each graph, /reconcile for the first."""

from functools import partial
from typing import Annotated, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field, TypeAdapter, ValidationError

import codex
from codex.kg.catalog import graph_names
from codex.kg.terms import RDFS
from codex.linking.wording import MAX_NAME_LENGTH
from codex.pipeline.reconciliation import browsing, matching
from codex.pipeline.reconciliation.matching import Json
from codex.resources import BUILTIN, LIVE
from codex.server.problems import NotFound, misuse
from codex.server.service import Served, Service

T = TypeVar("T")

MOST_QUERIES = 500
BATCH: TypeAdapter[dict[str, matching.Query]] = TypeAdapter(
    Annotated[dict[str, matching.Query], Field(max_length=MOST_QUERIES)]
)
EXTENSION = TypeAdapter(browsing.Extension)
FRAMED = {"Content-Security-Policy": "default-src 'none'; style-src 'self'"}  # by any page

router = APIRouter(prefix="/reconcile", tags=["Reconciliation"])


def installed(graph: str) -> str:
    if graph not in (names := graph_names()):
        raise NotFound(f"there is no graph named {graph!r:.80}", f"choose from {', '.join(names)}")
    return graph


def first_graph(service: Service) -> str:
    return next((name for name in service.settings.options.graphs if name != LIVE), BUILTIN)


async def graph_asked(service: Served, request: Request) -> str:
    return installed(request.path_params.get("graph") or first_graph(service))


Installed = Annotated[str, Depends(installed)]
Asked = Annotated[str, Depends(graph_asked)]


@router.get("")
@router.get("/", include_in_schema=False)
@router.get("/{graph}", include_in_schema=False)
async def ask(
    service: Served, request: Request, name: Asked, queries: str = "", extend: str = ""
) -> Json:
    """The manifest, or the answer to `queries` or `extend`. Other graphs are at /reconcile/NAME."""
    if queries:
        batch = parsed(BATCH, queries)
        return await service.quick.run(partial(matching.reconcile, name, batch))
    if extend:
        return await service.quick.run(partial(browsing.extend, name, parsed(EXTENSION, extend)))
    types = await service.quick.run(partial(browsing.default_types, name))
    return manifest(name, f"{request.base_url}reconcile/{quote(name)}", types)


@router.post("")
@router.post("/", include_in_schema=False)
@router.post("/{graph}", include_in_schema=False)
async def ask_by_form(
    service: Served,
    request: Request,
    name: Asked,
    queries: Annotated[str, Form()] = "",
    extend: Annotated[str, Form()] = "",
) -> Json:
    """The same, with the fields in a form."""
    return await ask(service, request, name, queries, extend)


@router.get("/{graph}/suggest/{what}")
async def suggest(
    service: Served,
    name: Installed,
    what: browsing.Suggested,
    prefix: Annotated[str, Query(max_length=MAX_NAME_LENGTH)] = "",
    cursor: Annotated[int, Query(ge=0, le=500)] = 0,
) -> Json:
    return {
        "result": await service.quick.run(partial(browsing.suggest, name, what, prefix, cursor))
    }


@router.get("/{graph}/properties")
async def propose_properties(
    service: Served, name: Installed, limit: Annotated[int, Query(ge=1)] = 200
) -> Json:
    return {"properties": (await service.quick.run(partial(browsing.properties, name)))[:limit]}


@router.get("/{graph}/preview", response_class=HTMLResponse)
async def preview(service: Served, name: Installed, id: str) -> Response:
    return HTMLResponse(
        await service.quick.run(partial(browsing.preview, name, id)), headers=FRAMED
    )


@router.options("", include_in_schema=False)
@router.options("/{rest:path}", include_in_schema=False)
async def preflight() -> Response:
    allowed = {
        "Access-Control-Allow-Methods": "GET, POST",
        "Access-Control-Allow-Headers": "Authorization, Content-Type, X-Requested-With",
    }
    return Response(status_code=204, headers=allowed)


def parsed(shape: TypeAdapter[T], text: str) -> T:
    try:
        return shape.validate_json(text)
    except ValidationError as error:
        raise misuse(error.errors()) from error


def manifest(name: str, url: str, types: list[Json]) -> Json:
    entity_page = f"{url}/preview?id={{{{id}}}}"
    return {
        "versions": ["0.2"],
        "name": f"Codex: {name}",
        "serviceVersion": codex.__version__,
        "identifierSpace": f"urn:codex:graph:{quote(name)}",
        "schemaSpace": RDFS,
        "defaultTypes": types,
        "view": {"url": entity_page},
        "preview": {"url": entity_page, "width": 420, "height": 220},
        "suggest": {
            what: {"service_url": url, "service_path": f"/suggest/{what}"}
            for what in ("entity", "type", "property")
        },
        "extend": {"propose_properties": {"service_url": url, "service_path": "/properties"}},
    }
