"""Writing a paper's rows. Each function here runs inside its caller's transaction."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from codex.library.catalogue import author_names, keywords_of, own_entries
from codex.library.records import Record, Row
from codex.library.store import Store
from codex.library.terms import lines, phrase
from codex.library.works import keys_of

FIELDS = (
    "title",
    "abstract",
    "journal",
    "volume",
    "issue",
    "first_page",
    "last_page",
    "year",
    "doi",
)


def save(store: Store, paper: int, record: Record, recipe: str) -> None:
    store.execute(
        "INSERT OR REPLACE INTO documents SELECT sha256, ?, ?, ?, ? FROM papers WHERE id = ?",
        (recipe, record.pages, record.metadata, record.packed, paper),
    )
    set_status(store, paper, "done", recipe)
    replace_rows(store, "passages", paper, record.passages)
    replace_rows(store, "mentions", paper, record.mentions)
    replace_rows(store, "cited_works", paper, record.cited_works)
    store.executemany("INSERT OR IGNORE INTO names VALUES (?, ?)", record.names)
    describe(store, paper, record.words)


def set_status(
    store: Store, paper: int, status: str, recipe: str | None, error: str | None = None
) -> None:
    store.execute(
        "UPDATE papers SET status = ?, recipe = ?, error = ? WHERE id = ?",
        (status, recipe, error, paper),
    )


def create(store: Store, sha256: str | None) -> int:
    status = "pending" if sha256 else "no_pdf"
    query = "INSERT INTO papers (sha256, status) VALUES (?, ?) RETURNING id"
    paper: int = store.execute(query, (sha256, status)).fetchone()[0]
    store.execute("INSERT INTO words (rowid) VALUES (?)", (paper,))
    return paper


def drop(store: Store, paper: int) -> None:
    store.execute("DELETE FROM words WHERE rowid = ?", (paper,))
    store.execute("DELETE FROM papers WHERE id = ?", (paper,))


def describe(store: Store, paper: int, words: Mapping[str, str] | None = None) -> None:
    """Work out a paper's metadata anew: for each field the user's, or else the printed one."""
    printed = store.execute(
        "SELECT metadata FROM documents JOIN papers USING (sha256) WHERE id = ?", (paper,)
    ).fetchone()
    metadata: dict[str, Any] = json.loads(printed[0]) if printed else {}
    citation_key = None
    for entry in reversed(own_entries(store, paper)):
        metadata |= json.loads(entry["metadata"])
        citation_key = entry["citation_key"] or citation_key
    keys = keys_of(metadata)
    columns = {name: metadata.get(name) for name in FIELDS} | {"citation_key": citation_key}
    columns |= {"title_key": keys.title, "author_key": keys.author, "place_key": keys.place}
    update(store, "papers", paper, columns)
    authors = [(author.get("given"), author["family"]) for author in metadata.get("authors", ())]
    replace_rows(store, "authors", paper, [(n, *author) for n, author in enumerate(authors)])
    listed = {
        "listed_title": phrase(metadata.get("title")),
        "listed_abstract": phrase(metadata.get("abstract")),
        "authors": lines(map(phrase, author_names(store, paper))),
        "keywords": lines(map(phrase, keywords_of(store, paper))),
    }
    update(store, "words", paper, {**listed, **(words or {})})


def update(store: Store, table: str, paper: int, columns: Mapping[str, object]) -> None:
    assignments = ", ".join(f'"{name}" = ?' for name in columns)
    store.execute(f"UPDATE {table} SET {assignments} WHERE rowid = ?", (*columns.values(), paper))


def replace_rows(store: Store, table: str, paper: int, rows: Sequence[Row]) -> None:
    store.execute(f"DELETE FROM {table} WHERE paper = ?", (paper,))
    if rows:
        store.executemany(f"INSERT INTO {table} VALUES ({paper:d}{', ?' * len(rows[0])})", rows)
