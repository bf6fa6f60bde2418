"""Extraction that is submitted and polled."""

from fastapi import APIRouter, Response
from pydantic import BaseModel

from codex.pipeline.inputs import Content
from codex.server.choices import NO_QUERY, NO_REPEATS
from codex.server.downloads import A_DOCUMENT, download
from codex.server.extraction import Ordered
from codex.server.job_store import Job, Status
from codex.server.problems import RETRY_SECONDS, Problem, reply
from codex.server.service import Served

router = APIRouter(prefix="/v1/jobs", tags=["Jobs"])


class JobState(BaseModel):
    id: str
    name: str
    status: Status
    error: Problem | None


def state_of(job: Job) -> JobState:
    error = job.failure[1] if job.failure else None
    return JobState(id=job.id, name=job.name, status=job.status, error=error)


@router.post("", status_code=202, dependencies=NO_REPEATS)
async def submit(service: Served, order: Ordered, response: Response) -> JobState:
    """As /v1/extract, but it answers at once and allows more time."""
    job = service.jobs.submit(*order)
    response.headers["Location"] = f"{router.prefix}/{job.id}"
    return state_of(job)


@router.get("/{id}")
async def poll(service: Served, id: str) -> JobState:
    return state_of(service.jobs.find(id))


@router.get("/{id}/result", responses=A_DOCUMENT, dependencies=NO_QUERY)
async def result(service: Served, id: str) -> Response:
    """What /v1/extract would have answered, or 409 while the job has not ended."""
    job = service.jobs.find(id)
    if job.status in ("queued", "running"):
        problem = Problem(code="not-ready", detail=f"the job is {job.status}; ask again shortly")
        return reply(409, problem, {"Retry-After": str(RETRY_SECONDS)})
    job.fetched = True
    if job.failure:
        return reply(*job.failure)
    return download(Content(job.file.read_bytes(), job.result_name))


@router.delete("/{id}", status_code=204)
async def delete(service: Served, id: str) -> None:
    """Forget a job and its result. One that has not begun never runs."""
    service.jobs.drop(service.jobs.find(id))
