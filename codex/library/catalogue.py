"""Reading what the store knows of one paper."""

import json
import os
import re
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from codex.library.store import Store, StoredPath, readable, restored

BEFORE_DOI = re.compile(r"^(?:https?://)?(?:(?:dx|www)\.)?doi\.org/|^doi:\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Paper:
    id: int
    citation_key: str | None
    title: str | None
    authors: list[str]
    year: int | None
    journal: str | None
    doi: str | None
    path: str | None
    sha256: str | None
    status: str


def paper_of(store: Store, paper: int) -> Paper:
    row = store.execute(
        "SELECT id, citation_key, title, year, journal, doi, sha256, status"
        " FROM papers WHERE id = ?",
        (paper,),
    ).fetchone()
    path = next(iter(paths_of(store, paper)), None)
    return Paper(**row, authors=author_names(store, paper), path=path)


def bare_name(text: str) -> str:
    """A citation key or a DOI as the store has it. A DOI is mostly copied as a link."""
    return BEFORE_DOI.sub("", text.encode(errors="replace").decode().strip())


def own_entries(store: Store, paper: int) -> list[sqlite3.Row]:
    """The entries that list a paper, from the source that was added last."""
    return store.execute(
        "SELECT entries.*, sources.kind AS source_kind FROM listings"
        " JOIN entries ON entries.id = entry JOIN sources ON sources.id = source"
        " WHERE paper = ? ORDER BY source DESC, key",
        (paper,),
    ).fetchall()


def author_names(store: Store, paper: int) -> list[str]:
    rows = store.execute(
        "SELECT coalesce(given || ' ', '') || family FROM authors"
        " WHERE paper = ? ORDER BY position",
        (paper,),
    )
    return [name for (name,) in rows]


def labels_of(store: Store, paper: int, kind: str) -> list[str]:
    rows = store.execute(
        "SELECT DISTINCT name FROM listings CROSS JOIN labels USING (entry)"
        " WHERE paper = ? AND kind = ? ORDER BY name",
        (paper, kind),
    )
    return [name for (name,) in rows]


def keywords_of(store: Store, paper: int) -> list[str]:
    """The printed keywords and the user's tags."""
    printed = store.execute(
        "SELECT json_extract(metadata, '$.keywords') FROM documents JOIN papers USING (sha256)"
        " WHERE id = ?",
        (paper,),
    ).fetchone()
    return [*(json.loads(printed[0]) if printed else ()), *labels_of(store, paper, "tag")]


def paths_of(store: Store, paper: int) -> list[str]:
    """Where its copies are, with any that have gone last."""
    rows = store.execute(
        "SELECT DISTINCT path FROM listings JOIN files USING (entry) JOIN papers ON id = paper"
        " WHERE paper = ? AND files.sha256 IS papers.sha256 AND status != 'no_pdf'"
        " ORDER BY path",
        (paper,),
    )
    return [readable(path) for path in present_first(path for (path,) in rows)]


def file_of(store: Store, sha256: str | None) -> Path | None:
    """A copy of the file with this checksum."""
    query = "SELECT path FROM files WHERE sha256 = ? AND problem IS NULL ORDER BY path"
    paths = present_first(path for (path,) in store.execute(query, (sha256,)))
    return restored(paths[0]) if paths else None


def present_first(paths: Iterable[StoredPath]) -> list[StoredPath]:
    """A folder that was renamed and added again is still listed under its old name too."""
    return sorted(paths, key=lambda path: not os.path.exists(restored(path)))


def cites(store: Store, paper: int) -> list[int]:
    query = "SELECT DISTINCT cited FROM citations WHERE citing = ? ORDER BY cited"
    return [cited for (cited,) in store.execute(query, (paper,))]
