"""The endpoints of the annotator, under /v1/projects."""

from fastapi import FastAPI

from codex.annotation.runs import Trainer
from codex.server.annotate import marks, models, papers, projects
from codex.server.service import Service


def add_annotator(app: FastAPI, service: Service) -> None:
    app.state.trainer = trainer = Trainer()
    service.on_exit.callback(trainer.stop)
    for module in (projects, papers, marks, models):
        app.include_router(module.router, prefix="/v1/projects", tags=["Annotation"])
