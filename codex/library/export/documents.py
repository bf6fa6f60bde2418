"""Whole documents, under the library's metadata, as JSON Lines."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, BinaryIO

from pydantic import BaseModel

from codex.document import Document
from codex.export.native import json_line
from codex.library.catalogue import cites, labels_of, paths_of
from codex.library.search import Hit
from codex.library.store import Store
from codex.library.stored import document_of


class Shelved(BaseModel):
    """What a line of the export has beyond the document."""

    id: int
    status: str
    citation_key: str | None
    collections: list[str]
    tags: list[str]
    paths: list[str]
    cites: list[int]
    hit: dict[str, Any] | None


class Line(Document):
    library: Shelved


def write_jsonl(store: Store, hits: Iterable[Hit], output: BinaryIO) -> None:
    for hit in hits:
        paper = hit.paper
        shelved = Shelved(
            id=paper.id,
            status=paper.status,
            citation_key=paper.citation_key,
            collections=labels_of(store, paper.id, "collection"),
            tags=labels_of(store, paper.id, "tag"),
            paths=paths_of(store, paper.id),
            cites=cites(store, paper.id),
            hit={"score": hit.score, **asdict(hit.place)} if hit.place else None,
        )
        line = Line(**dict(document_of(store, paper.id)), library=shelved)
        output.write(json_line(line).encode())
