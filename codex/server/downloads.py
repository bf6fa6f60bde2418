"""A file as a reply."""

from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from fastapi import Response

from codex.document import Document
from codex.pipeline.inputs import Content

MEDIA_TYPES = {
    ".bib": "application/x-bibtex; charset=utf-8",
    ".csv": "text/csv",
    ".html": "text/html",
    ".json": "application/json",
    ".jsonl": "application/x-ndjson",
    ".md": "text/markdown",
    ".pdf": "application/pdf",
    ".ris": "application/x-research-info-systems; charset=utf-8",
    ".ttl": "text/turtle",
    ".txt": "text/plain",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".xml": "application/xml; charset=utf-8",
    ".zip": "application/zip",
}
A_DOCUMENT: dict[int | str, dict[str, Any]] = {
    200: {"model": Document, "description": "The document, in the format asked for."}
}


def download(file: Content) -> Response:
    """Always an attachment: a browser must not show what a paper says as a page of this site."""
    kind = MEDIA_TYPES.get(PurePosixPath(file.name).suffix.lower(), "application/octet-stream")
    name = quote(file.name, safe="")
    saved_as = f"attachment; filename={name}; filename*=UTF-8''{name}"  # curl reads only the first
    return Response(file.data, media_type=kind, headers={"Content-Disposition": saved_as})
