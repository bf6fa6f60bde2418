"""The application: its routers, and the web app's files at the root."""

from fastapi import Depends, FastAPI, HTTPException
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from prometheus_client import CollectorRegistry
from starlette.types import Receive, Scope, Send

import codex
from codex.server import (
    extraction,
    grobid,
    jobs,
    library,
    linking,
    monitoring,
    own_pages,
    reconcile,
)
from codex.server.access import Access
from codex.server.annotate import add_annotator
from codex.server.guard import Guard
from codex.server.problems import Problem, explain_failures
from codex.server.reading import routes as reading
from codex.server.service import Service

WEB_FILES = StaticFiles(packages=[("codex.server", "web")], html=True)


def create_app(service: Service) -> FastAPI:
    settings = service.settings
    app = FastAPI(
        title="Codex",
        version=codex.__version__,
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": Problem}, 503: {"model": Problem}},
        # Only so that the docs have a field for the token. The guard does the checking.
        dependencies=[Depends(HTTPBearer(auto_error=False))] if settings.token else [],
    )
    app.state.service = service
    explain_failures(app)
    app.state.access, app.state.registry = Access(settings), CollectorRegistry()
    app.add_middleware(Guard, app.state.access, settings.max_upload)
    app.add_middleware(monitoring.Metered, app.state.registry, service)
    for module in (extraction, jobs, linking, library, grobid, reconcile, monitoring, own_pages):
        app.include_router(module.router)
    add_annotator(app, service)
    reading.install(app, settings.db)
    app.mount("/pages", StaticFiles(packages=[("codex.server", "pages")]))
    app.mount("/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    app.router.default = web_app
    return app


async def web_app(scope: Scope, receive: Receive, send: Send) -> None:
    """For paths that no route has. A mount at the root would also take a route's wrong methods."""
    if scope["method"] not in ("GET", "HEAD"):
        raise HTTPException(404)
    await WEB_FILES(scope, receive, send)
