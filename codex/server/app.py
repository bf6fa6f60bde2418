"""The application: its routers, and the web app's files at the root."""

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

import codex
from codex.server import extraction
from codex.server.guard import Guard
from codex.server.problems import explain_failures
from codex.server.service import Service


def create_app(service: Service) -> FastAPI:
    app = FastAPI(title="Codex", version=codex.__version__, docs_url=None, redoc_url=None)
    app.state.service = service
    explain_failures(app)
    app.add_middleware(Guard)
    app.include_router(extraction.router)
    app.mount("/", StaticFiles(packages=[("codex.server", "web")], html=True))
    return app
