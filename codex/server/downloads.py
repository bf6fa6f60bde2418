"""A file as a reply."""

from pathlib import PurePosixPath
from urllib.parse import quote

from fastapi import Response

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


def download(file: Content) -> Response:
    """Always an attachment: a browser must not show what a paper says as a page of this site."""
    return Response(
        file.data,
        media_type=MEDIA_TYPES.get(
            PurePosixPath(file.name).suffix.lower(), "application/octet-stream"
        ),
        headers={
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        },
    )
