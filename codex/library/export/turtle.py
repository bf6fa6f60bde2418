"""RDF: each document's own triples, and those that tie the library's papers together."""

from collections.abc import Iterable
from typing import BinaryIO

from codex.export.turtle import PREFIXES, Term, about, blank, literal, of_person, of_work, to_turtle
from codex.library.catalogue import cites, labels_of
from codex.library.search import Hit
from codex.library.store import Store
from codex.library.stored import document_of


def write_turtle(store: Store, hits: Iterable[Hit], output: BinaryIO) -> None:
    output.write(PREFIXES.encode())
    for hit in hits:
        paper, document = hit.paper, document_of(store, hit.paper.id)
        said: dict[str, Term] = {
            "a": "schema:ScholarlyArticle",
            "codex:citationKey": literal(paper.citation_key),
            "codex:collection": literals(labels_of(store, paper.id, "collection")),
            "schema:keywords": literals(labels_of(store, paper.id, "tag")),
            "cito:cites": ", ".join(iri_of(store, cited) for cited in cites(store, paper.id)),
        }
        if paper.sha256:
            output.write(f"\n{to_turtle(document)}".encode())
        else:
            authors = enumerate(document.metadata.authors)
            said |= of_work(document.metadata)
            said["schema:abstract"] = literal(document.metadata.abstract)
            said["schema:author"] = ", ".join(blank(of_person(a, n)) for n, a in authors)
        output.write(f"\n{about(iri_of(store, paper.id), said)}".encode())


def literals(texts: Iterable[str]) -> str:
    return ", ".join(filter(None, map(literal, texts)))


def iri_of(store: Store, paper: int) -> str:
    """A paper with no file has no checksum, so the digest of its entry names it."""
    sha256, digest = store.execute(
        "SELECT sha256, (SELECT digest FROM listings JOIN entries ON entries.id = entry"
        " WHERE paper = papers.id) FROM papers WHERE id = ?",
        (paper,),
    ).fetchone()
    return f"<urn:sha256:{sha256}#paper>" if sha256 else f"<urn:codex-sci:entry:{digest.hex()}>"
