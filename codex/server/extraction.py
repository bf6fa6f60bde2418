"""Files in, documents out."""

from functools import partial

from fastapi import APIRouter, Response, UploadFile

from codex.export import format_named
from codex.pipeline.tasks import Job, export
from codex.server.service import Served
from codex.server.uploads import content_of

router = APIRouter(prefix="/v1", tags=["Extraction"])


@router.post("/extract")
async def extract(service: Served, file: UploadFile, to: str = "json") -> Response:
    """Extract a PDF or a text file."""
    job = Job(await content_of(file))
    task = partial(export, job, service.settings.options, [format_named(to)], images=False)
    product = await service.workers.run(task)
    return Response(product.files[to], media_type="application/json" if to == "json" else None)
