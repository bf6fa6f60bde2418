"""Choosing a project's papers from a library."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from codex.annotation.errors import Missing
from codex.annotation.store import Project, count
from codex.document import Document
from codex.library.search import Filters, search
from codex.library.store import Store
from codex.library.stored import document_of

MAX_LISTED = 1000


@dataclass
class Shelved:
    id: int
    title: str
    year: int | None
    taken: bool  # whether the project has it


@dataclass
class Shelf:
    papers: list[Shelved]
    collections: list[str]


def shelf_of(project: Project, library: Store, words: str, collection: str) -> Shelf:
    """The papers that have been read, of the first `MAX_LISTED` hits."""
    hits = search(
        library, words, Filters(collections=[collection] if collection else []), MAX_LISTED
    )
    papers = [
        Shelved(
            paper.id,
            paper.title or paper.citation_key or Path(paper.path or "Untitled").name,
            paper.year,
            bool(count(project, "papers WHERE sha256 = ?", paper.sha256)),
        )
        for paper in (hit.paper for hit in hits)
        if paper.status == "done"
    ]
    query = "SELECT DISTINCT name FROM labels WHERE kind = 'collection' ORDER BY name"
    return Shelf(papers, [name for (name,) in library.execute(query)])


def documents_of(library: Store, papers: Iterable[int]) -> Iterator[Document]:
    for paper in dict.fromkeys(papers):
        if not count(library, "papers WHERE id = ? AND status = 'done'", paper):
            raise Missing(f"the library has not read a paper {paper}", "search it again")
        yield document_of(library, paper)
