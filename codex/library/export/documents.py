"""Whole documents, under the library's metadata, as JSON Lines."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, BinaryIO

from pydantic import BaseModel

from codex.document import Author, Document, Metadata, Source
from codex.export.native import json_line
from codex.library.catalogue import cites, labels_of, paths_of
from codex.library.papers import FIELDS
from codex.library.records import unpack
from codex.library.search import Hit
from codex.library.store import Store
from codex.library.terms import phrase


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


def document_of(store: Store, paper: int) -> Document:
    """A paper that has not been read comes as a document with metadata and nothing else."""
    sha256, packed = store.execute(
        "SELECT sha256, json FROM papers LEFT JOIN documents USING (sha256) WHERE id = ?", (paper,)
    ).fetchone()
    document = unpack(packed) if packed else Document(source=Source(name="", sha256=sha256 or ""))
    document.metadata = metadata_of(store, paper, document.metadata)
    realign(document)
    return document


def metadata_of(store: Store, paper: int, printed: Metadata) -> Metadata:
    """The library's fields. An author keeps the address and affiliations that the paper prints."""
    row = store.execute(f"SELECT {', '.join(FIELDS)} FROM papers WHERE id = ?", (paper,)).fetchone()
    query = "SELECT given, family FROM authors WHERE paper = ? ORDER BY position"
    unclaimed = list(printed.authors)
    authors = []
    for name in map(dict, store.execute(query, (paper,))):
        author = Author(**name)
        if same := next((a for a in unclaimed if short_name(a) == short_name(author)), None):
            unclaimed.remove(same)
            author = same.model_copy(update=name)
        authors.append(author)
    return printed.model_copy(update={**row, "authors": authors})


def short_name(author: Author) -> tuple[str, str]:
    return phrase(author.family), phrase(author.given)[:1]


def realign(document: Document) -> None:
    """Keep offsets true where the user's title or abstract has replaced the printed one."""
    texts = {"title": document.metadata.title or "", "abstract": document.metadata.abstract or ""}
    done = dict.fromkeys(texts, 0)
    kept = []
    for entity in document.entities:
        text = texts.get(entity.passage)
        if text is not None:
            if text[entity.start : entity.end] != entity.text:
                entity.start = text.find(entity.text, done[entity.passage])
                entity.end = entity.start + len(entity.text)
            if entity.start < 0:
                continue
            done[entity.passage] = entity.end
        kept.append(entity)
    ids = {entity.id for entity in kept}
    document.entities = kept
    document.relations = [r for r in document.relations if ids.issuperset((r.head, r.tail))]
