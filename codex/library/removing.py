"""Taking sources and papers out of the store. The user's files are never touched."""

from pathlib import Path

from codex.errors import InputError
from codex.library import papers
from codex.library.catalogue import bare_name
from codex.library.listing import drop_unlisted, unlist
from codex.library.sources import locate
from codex.library.store import Store, stored, transaction


def remove(store: Store, target: str) -> int:
    """Remove a source, or the papers with this path, citation key, DOI or checksum. How many."""
    path = Path(target).expanduser()
    query = "SELECT id FROM sources WHERE path = ?"
    with transaction(store):
        if source := store.execute(query, (stored(locate(path)),)).fetchone():
            unlist(store, "source = ?", source[0])
            store.execute("DELETE FROM sources WHERE id = ?", (source[0],))
            contents = drop_unlisted(store)
        else:
            contents = remove_papers(store, target, path)
        store.executemany("DELETE FROM documents WHERE sha256 = ?", ((c,) for c in contents))
    return len(contents)


def remove_papers(store: Store, target: str, path: Path) -> list[str | None]:
    found = store.execute(
        """
        SELECT id, sha256 FROM papers WHERE sha256 = :name OR doi = :name COLLATE NOCASE OR id IN (
            SELECT paper FROM listings JOIN entries ON id = entry WHERE citation_key = :name
        ) OR id IN (
            SELECT paper FROM files JOIN listings USING (entry) JOIN papers AS own ON id = paper
            WHERE path IN (:path, :real) AND files.sha256 IS own.sha256
        )
        """,
        {
            "name": bare_name(target),
            "path": stored(path.parent.resolve() / path.name),
            "real": stored(path.resolve()),
        },
    ).fetchall()
    if not found and path.is_dir():
        raise InputError(
            "this folder is not one of the library's sources",
            "name one that codex library status lists, or the PDFs themselves",
        )
    if not found:
        raise InputError(
            "the library has no such source, file, citation key or DOI", "see codex library status"
        )
    for paper, content in found:
        store.execute("DELETE FROM files WHERE sha256 = ?", (content,))
        papers.drop(store, paper)
    store.execute("DELETE FROM entries WHERE id NOT IN (SELECT entry FROM listings)")
    return [content for _, content in found]


def forget_spares(store: Store) -> int:
    """Delete the results that were kept for files that no source lists any more. How many."""
    with transaction(store):
        return store.execute(
            "DELETE FROM documents"
            " WHERE sha256 NOT IN (SELECT sha256 FROM papers WHERE sha256 IS NOT NULL)"
        ).rowcount


def forget_names(store: Store) -> None:
    with transaction(store):
        store.execute("DELETE FROM names WHERE entity NOT IN (SELECT entity FROM mentions)")
