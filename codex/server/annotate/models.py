"""Training, and what is taken out of a project: models and annotations."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response, UploadFile
from fastapi.concurrency import run_in_threadpool

from codex.annotation.export import Scope, to_brat, to_jsonl
from codex.annotation.papers import Role
from codex.annotation.runs import Run, model_of, report_of
from codex.annotation.training import Report
from codex.annotation.trial import Tagged, try_model
from codex.errors import UsageError
from codex.pipeline.inputs import Content
from codex.resources import BUILTIN, home
from codex.server.annotate.access import Opened, Training
from codex.server.downloads import download
from codex.server.service import Served
from codex.server.uploads import content_of
from codex.writing import write_files

router = APIRouter()


@router.get("/{key}/runs")
def runs(project: Opened, trainer: Training) -> list[Run]:
    """The runs of training, the latest first."""
    return trainer.runs(project.path)


@router.post("/{key}/runs", status_code=202)
def train(
    project: Opened, trainer: Training, features: Annotated[list[str], Body(embed=True)]
) -> dict[str, int]:
    """Start training in the background."""
    return {"id": trainer.start(project.path, features)}


@router.delete("/{key}/runs/running", status_code=204)
def stop(project: Opened, trainer: Training) -> None:
    """Stop the project's training."""
    trainer.stop(project.path)


@router.get("/{key}/runs/{run}")
def report(project: Opened, run: int) -> Report:
    """The scores and mistakes on the validation set."""
    return project.read(report_of, run)


@router.get("/{key}/runs/{run}/model", response_class=Response)
def model(project: Opened, run: int) -> Response:
    """The model as the file that `--model` takes."""
    return download(Content(project.read(model_of, run), f"{project.path.stem}.npz"))


@router.post("/{key}/runs/{run}/install")
def install(project: Opened, run: int) -> dict[str, str]:
    """Make the model one that requests to this service can name."""
    if (name := project.path.stem) == BUILTIN:
        raise UsageError(f"{name} names the shipped model", "download this one, and rename it")
    write_files({home() / "models" / f"{name}.npz": project.read(model_of, run)})
    return {"model": name}


@router.post("/{key}/runs/{run}/trial")
async def trial(service: Served, project: Opened, run: int, file: UploadFile) -> list[Tagged]:
    """What the model finds in a PDF or a text file."""
    model = await run_in_threadpool(project.read, model_of, run)
    call = partial(try_model, model, await content_of(file), service.settings.options)
    return await service.workers.run(call)


@router.get("/{key}/export", response_class=Response)
def export(
    project: Opened,
    to: Literal["jsonl", "brat"],
    role: Role | None = None,
    scope: Scope = "annotated",
) -> Response:
    """The annotations, as `codex train entities` reads them."""
    write, ending = (to_jsonl, "jsonl") if to == "jsonl" else (to_brat, "zip")
    return download(Content(project.read(write, role, scope), f"{project.path.stem}.{ending}"))
