"""A Zotero data folder, of Zotero 5 or later, whether or not Zotero is running."""

import json
import os
import re
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from codex.errors import InputError
from codex.library.sources import ZOTERO_DATABASE, Complain, Source
from codex.library.sources.attachments import on_disk
from codex.library.sources.entry import Entry, metadata_of, tidy_all

BETTER_BIBTEX = "better-bibtex.sqlite"
COPY_ATTEMPTS = 5
BASE_PREFERENCE = re.compile(r'user_pref\("extensions\.zotero\.baseAttachmentPath", (".*")\);')
CONTAINERS = ("publicationTitle", "proceedingsTitle", "bookTitle", "encyclopediaTitle")
KINDS = {
    **dict.fromkeys(("journalArticle", "magazineArticle", "newspaperArticle"), "article"),
    "book": "book",
    "bookSection": "incollection",
    "conferencePaper": "inproceedings",
    "thesis": "phdthesis",
    "report": "techreport",
    "manuscript": "unpublished",
}

IS_PDF = """
    path IS NOT NULL AND (contentType = 'application/pdf' OR path LIKE '%.pdf')
    AND itemID NOT IN (SELECT itemID FROM deletedItems)
"""
ITEMS = f"""
    SELECT itemID, libraryID, key, typeName FROM items JOIN itemTypes USING (itemTypeID)
    WHERE itemID NOT IN (SELECT itemID FROM deletedItems)
    AND itemID NOT IN (SELECT itemID FROM feedItems)
    AND (
        typeName NOT IN ('attachment', 'note', 'annotation')
        OR itemID IN (SELECT itemID FROM itemAttachments WHERE parentItemID IS NULL AND {IS_PDF})
    )
    ORDER BY itemID
"""
FILES = f"""
    SELECT key, path FROM itemAttachments JOIN items USING (itemID)
    WHERE (parentItemID = :item OR itemID = :item) AND {IS_PDF} ORDER BY itemID
"""
FIELDS = """
    SELECT fieldName, CAST(value AS TEXT) FROM itemData JOIN fields USING (fieldID)
    JOIN itemDataValues USING (valueID) WHERE itemID = :item AND value IS NOT NULL ORDER BY 1
"""
CREATORS = """
    SELECT creatorType, firstName, coalesce(lastName, '') FROM itemCreators
    JOIN creators USING (creatorID) JOIN creatorTypes USING (creatorTypeID)
    WHERE itemID = :item ORDER BY orderIndex
"""
TAGS = "SELECT name FROM itemTags JOIN tags USING (tagID) WHERE itemID = :item"
COLLECTIONS = "SELECT collectionID FROM collectionItems WHERE itemID = :item"
NOT_AUTHORS = (
    "editor",
    "seriesEditor",
    "translator",
    "contributor",
    "bookAuthor",
    "reviewedAuthor",
)


def read(source: Source, complain: Complain) -> Iterator[Entry]:
    base = source.base or preferred_base(source.path) or source.path
    keys = better_bibtex_keys(source.path / BETTER_BIBTEX)
    with snapshot(source.path / ZOTERO_DATABASE) as zotero:
        collections = collection_paths(zotero)
        for number, library, key, kind in zotero.execute(ITEMS):
            item = {"item": number}
            # A PDF with no parent has only a title such as "Full Text PDF".
            fields = {} if kind == "attachment" else dict(zotero.execute(FIELDS, item).fetchall())
            creators = zotero.execute(CREATORS, item).fetchall()
            filed = (collections.get(c, "") for (c,) in zotero.execute(COLLECTIONS, item))
            yield Entry(
                key=f"{library}/{key}",
                files=[path_of(source.path, base, *row) for row in zotero.execute(FILES, item)],
                citation_key=fields.get("citationKey")
                or extra(fields, "Citation Key")
                or keys.get((library, key)),
                kind=None if kind == "attachment" else KINDS.get(kind, "misc"),
                metadata=metadata_of(
                    (
                        (given, family)
                        for role, given, family in creators
                        if role not in NOT_AUTHORS
                    ),
                    title=fields.get("title", ""),
                    abstract=fields.get("abstractNote", ""),
                    journal=next(filter(None, map(fields.get, CONTAINERS)), ""),
                    volume=fields.get("volume", ""),
                    issue=fields.get("issue", ""),
                    pages=fields.get("pages", ""),
                    date=fields.get("date", ""),
                    doi=fields.get("DOI") or extra(fields, "DOI"),
                ),
                fields={"itemType": kind, "creators": creators, **fields},
                collections=tidy_all(filed),
                tags=tidy_all(name for (name,) in zotero.execute(TAGS, item)),
            )


@contextmanager
def snapshot(database: Path) -> Iterator[sqlite3.Connection]:
    """A copy, with the files that hold its latest changes: a running Zotero locks its own."""
    with TemporaryDirectory() as scratch:
        try:
            with closing(sqlite3.connect(steady_copy(database, Path(scratch)))) as copy:
                yield copy
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"{database.name} cannot be read ({error})", "open it with Zotero 5 or later first"
            ) from error


def steady_copy(database: Path, scratch: Path) -> Path:
    def state() -> dict[Path, tuple[int, int]]:
        files = (Path(f"{database}{ending}") for ending in ("", "-wal", "-journal"))
        return {f: (f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.exists()}

    for _ in range(COPY_ATTEMPTS):
        try:
            before = state()
            for file in before:
                shutil.copyfile(file, scratch / file.name)
            if state() == before:
                return scratch / database.name
        except FileNotFoundError:
            pass  # a journal goes when its transaction ends
        except OSError as error:
            raise InputError(
                f"{database.name} cannot be copied ({error.strerror})",
                "check its permissions, and the room in the temporary folder",
            ) from error
        for file in scratch.iterdir():
            file.unlink()
    raise InputError("Zotero keeps changing its database", "try again once it has synced")


def better_bibtex_keys(database: Path) -> dict[tuple[int, str], str]:
    if not database.exists():
        return {}
    with snapshot(database) as copy:
        # Older and newer versions of the plug-in keep their keys elsewhere.
        copy.execute("CREATE TABLE IF NOT EXISTS citationkey (libraryID, itemKey, citationKey)")
        rows = copy.execute("SELECT libraryID, itemKey, citationKey FROM citationkey")
        return {(library, item): key for library, item, key in rows}


def collection_paths(zotero: sqlite3.Connection) -> dict[int, str]:
    """`Parent/Child` for each collection that is not in the bin, or under one that is."""
    # Older versions have no bin for collections. This is only our copy.
    zotero.execute("CREATE TABLE IF NOT EXISTS deletedCollections (collectionID)")
    query = """
        WITH RECURSIVE paths (id, path) AS (
            SELECT NULL, '' UNION ALL
            SELECT collectionID, path || '/' || collectionName
            FROM collections JOIN paths ON parentCollectionID IS id
            WHERE collectionID NOT IN (SELECT collectionID FROM deletedCollections)
        )
        SELECT id, substr(path, 2) FROM paths
    """
    return dict(zotero.execute(query).fetchall())


def extra(fields: dict[str, str], name: str) -> str:
    """Users put what an item's type has no field for into Extra, as `Name: value`."""
    line = re.search(rf"^{name}:[ \t]*(\S+)", fields.get("extra", ""), re.IGNORECASE | re.MULTILINE)
    return line[1] if line else ""


def path_of(folder: Path, base: Path, key: str, written: str) -> Path:
    prefix, _, rest = written.partition(":")
    if prefix == "storage":
        path = folder / "storage" / key / rest
    else:
        path = base / (rest if prefix == "attachments" else written).replace("\\", "/")
    return Path(on_disk(path) or path)


def preferred_base(folder: Path) -> Path | None:
    """The Linked Attachment Base Directory, which is in Zotero's profile and not with its data."""
    profiles = {
        "darwin": Path.home() / "Library/Application Support/Zotero/Profiles",
        "win32": Path(os.environ.get("APPDATA", ""), "Zotero/Zotero/Profiles"),
    }.get(sys.platform, Path.home() / ".zotero/zotero")
    texts = [file.read_text("utf-8", "replace") for file in sorted(profiles.glob("*/prefs.js"))]
    # Of several profiles, the one that names this folder; one that names none uses ~/Zotero.
    named = json.dumps(str(folder), ensure_ascii=False)
    for text in sorted(texts, key=lambda text: named not in text):
        if preference := BASE_PREFERENCE.search(text):
            return Path(json.loads(preference[1]))
    return None
