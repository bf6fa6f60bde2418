"""Bringing the store into step with what a source lists. No paper is read here."""

import json
import os
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from codex.errors import InputError
from codex.library import papers
from codex.library.recipe import checksum
from codex.library.sources import Source, read_entries
from codex.library.sources.entry import Entry
from codex.library.store import Store, StoredPath, restored, stored, transaction
from codex.pipeline.inputs import check_size, explained

ENTRIES_PER_TRANSACTION = 200
# Only a PDF that no entry describes yet: two entries that look alike are the user's business.
SAME_WORK = """
    SELECT min(lone), filed FROM (
        SELECT lone.id AS lone, min(filed.id) AS filed
        FROM papers AS lone CROSS JOIN papers AS filed
        WHERE lone.status = 'no_pdf' AND filed.status = 'done' AND (
            filed.doi = lone.doi COLLATE NOCASE
            OR filed.title_key = lone.title_key AND (filed.doi IS NULL OR lone.doi IS NULL)
                AND filed.author_key = lone.author_key
                AND coalesce(abs(filed.year - lone.year), 0) <= 1
        ) AND NOT EXISTS (
            SELECT 1 FROM listings JOIN entries ON entries.id = entry
            WHERE paper = filed.id AND kind NOT NULL
        )
        GROUP BY lone.id HAVING count(*) = 1
    ) GROUP BY filed HAVING count(*) = 1
"""

Complain = Callable[[Path, InputError], None]


class File(NamedTuple):
    stamp: str | None  # size and times of change: while they hold, the file is not read again
    sha256: str | None
    problem: str | None


def list_source(
    store: Store,
    source: Source,
    advance: Callable[[], None],
    complain: Complain,
) -> None:
    query = "SELECT base FROM sources WHERE path = ? AND base NOT NULL"
    if not source.base and (known := store.execute(query, (stored(source.path),)).fetchone()):
        source = source._replace(base=restored(known[0]))
    remaining = read_entries(source, partial(complain, source.path))
    batch = list(islice(remaining, ENTRIES_PER_TRANSACTION))  # a bad source fails by now
    number = register(store, source)
    store.executescript("DROP TABLE IF EXISTS temp.seen; CREATE TEMP TABLE seen (key PRIMARY KEY)")
    while batch:
        with transaction(store):
            for entry in batch:
                list_entry(store, number, own_key(store, entry.key), entry, complain)
                advance()
        batch = list(islice(remaining, ENTRIES_PER_TRANSACTION))
    with transaction(store):
        unlist(store, "source = ? AND key NOT IN seen", number)
        drop_unlisted(store)


def register(store: Store, source: Source) -> int:
    with transaction(store):
        number: int = store.execute(
            "INSERT INTO sources (path, kind, base) VALUES (?, ?, ?) ON CONFLICT (path)"
            " DO UPDATE SET kind = excluded.kind, base = excluded.base RETURNING id",
            (stored(source.path), source.kind, source.base and stored(source.base)),
        ).fetchone()[0]
    return number


def own_key(store: Store, key: str) -> str:
    """Exports repeat keys, and no entry may hide another."""
    mine, count = key, 1
    while not store.execute("INSERT OR IGNORE INTO seen VALUES (?)", (mine,)).rowcount:
        count += 1
        mine = f"{key} #{count}"
    return mine


def list_entry(store: Store, source: int, key: str, entry: Entry, complain: Complain) -> None:
    said = {name: value for name, value in vars(entry).items() if name != "files"}
    digest = sha256(json.dumps(said).encode()).digest()[:16]
    query = "SELECT id, digest FROM entries WHERE source = ? AND key = ?"
    number, old_digest = store.execute(query, (source, key)).fetchone() or (None, None)
    query = "SELECT path, stamp, sha256, problem FROM files WHERE entry = ?"
    old_files = {path: File(*rest) for path, *rest in store.execute(query, (number,))}
    files, fault = {}, None
    for path in entry.files:
        known = old_files.get(stored(path))
        try:
            files[stored(path)] = look_at(path, known)
        except InputError as error:
            # It may be on a drive that is unplugged, so it keeps its paper.
            files[stored(path)] = File(None, known.sha256 if known else None, str(error))
            if os.path.lexists(path):  # absence is only noted: exports are full of dead links
                fault = str(error)
                complain(path, error)
    if digest != old_digest or files != old_files:
        number = write_entry(store, source, key, digest, entry)
        write_files(store, number, files, fault)


def look_at(path: Path, known: File | None) -> File:
    with explained(path):
        status = path.stat()
        stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        if known and known.stamp == stamp:
            return known
        if path.is_fifo() or path.is_char_device():
            raise InputError("it is not a regular file", "save the paper to a file")
        check_size(status.st_size)
        return File(stamp, checksum(path), None)


def write_entry(store: Store, source: int, key: str, digest: bytes, entry: Entry) -> int:
    texts = (json.dumps(part, ensure_ascii=False) for part in (entry.metadata, entry.fields))
    number: int = store.execute(
        "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (source, key)"
        " DO UPDATE SET digest = excluded.digest, citation_key = excluded.citation_key,"
        " kind = excluded.kind, metadata = excluded.metadata, fields = excluded.fields"
        " RETURNING id",
        (source, key, digest, entry.citation_key, entry.kind, *texts),
    ).fetchone()[0]
    store.execute("DELETE FROM labels WHERE entry = ?", (number,))
    for kind, names in (("collection", entry.collections), ("tag", entry.tags)):
        store.executemany(
            "INSERT OR IGNORE INTO labels VALUES (?, ?, ?)", ((number, kind, n) for n in names)
        )
    return number


def write_files(store: Store, entry: int, files: dict[StoredPath, File], fault: str | None) -> None:
    store.execute("DELETE FROM files WHERE entry = ?", (entry,))
    store.executemany(
        "INSERT INTO files VALUES (?, ?, ?, ?, ?)", ((entry, p, *f) for p, f in files.items())
    )
    query = "SELECT sha256, id FROM listings JOIN papers ON id = paper WHERE entry = ?"
    before: dict[str | None, int] = dict(store.execute(query, (entry,)).fetchall())
    contents: list[str | None] = [file.sha256 for file in files.values() if file.sha256]
    after = {
        content: before.get(content) or paper_with(store, content)
        for content in dict.fromkeys(contents or [None])
    }
    store.execute("DELETE FROM listings WHERE entry = ?", (entry,))
    store.executemany("INSERT INTO listings VALUES (?, ?)", ((p, entry) for p in after.values()))
    if None in after:
        papers.set_status(store, after[None], "failed" if fault else "no_pdf", None, fault)
    for paper in (before | after).values():
        papers.describe(store, paper)


def paper_with(store: Store, content: str | None) -> int:
    known = store.execute("SELECT id FROM papers WHERE sha256 = ?", (content,)).fetchone()
    return known[0] if known else papers.create(store, content)


def unlist(store: Store, which_entries: str, *values: object) -> None:
    """Delete entries. The papers that others list too fall back on those."""
    query = f"SELECT DISTINCT paper FROM listings JOIN entries ON id = entry WHERE {which_entries}"
    affected = store.execute(query, values).fetchall()
    store.execute(f"DELETE FROM entries WHERE {which_entries}", values)
    for (paper,) in affected:
        if store.execute("SELECT 1 FROM listings WHERE paper = ?", (paper,)).fetchone():
            papers.describe(store, paper)


def drop_unlisted(store: Store) -> list[str | None]:
    """Drop the papers whose last entry or file has gone, and give their checksums."""
    unlisted = store.execute(
        "SELECT id, sha256 FROM papers WHERE id NOT IN (SELECT paper FROM listings)"
        " OR sha256 NOT NULL AND NOT EXISTS (SELECT 1 FROM files WHERE sha256 = papers.sha256)"
    ).fetchall()
    for paper, _ in unlisted:
        papers.drop(store, paper)
    query = "SELECT id FROM entries WHERE id NOT IN (SELECT entry FROM listings) ORDER BY id"
    for (entry,) in store.execute(query).fetchall():  # it had been paired with one of them
        paper = papers.create(store, None)
        store.execute("INSERT INTO listings VALUES (?, ?)", (paper, entry))
        papers.describe(store, paper)
    return [content for _, content in unlisted]


def pair_up(store: Store) -> None:
    """Give each entry with no file the one PDF, from any source, that is surely the same work."""
    with transaction(store):
        for lone, filed in store.execute(SAME_WORK).fetchall():
            store.execute("UPDATE listings SET paper = ? WHERE paper = ?", (filed, lone))
            papers.drop(store, lone)
            papers.describe(store, filed)
