"""The tables have the names and columns, in order, of Zotero's own.

See resource/schema/userdata.sql (version 107) and system.sql in github.com/zotero/zotero.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from codex.errors import InputError
from tests.library.shelf import entries_in, paper

TABLES = {
    "items": "itemID itemTypeID dateAdded dateModified clientDateModified libraryID key version"
    " synced",
    "itemDataValues": "valueID value",
    "itemData": "itemID fieldID valueID",
    "itemAttachments": "itemID parentItemID linkMode contentType charsetID path syncState"
    " storageModTime storageHash",
    "tags": "tagID name",
    "itemTags": "itemID tagID type",
    "creators": "creatorID firstName lastName fieldMode",
    "itemCreators": "itemID creatorID creatorTypeID orderIndex",
    "collections": "collectionID collectionName parentCollectionID clientDateModified libraryID"
    " key version synced",
    "collectionItems": "collectionID itemID orderIndex",
    "deletedItems": "itemID dateDeleted",
    "feedItems": "itemID guid readTime translatedTime",
    "itemTypes": "itemTypeID typeName templateItemTypeID display",
    "fields": "fieldID fieldName fieldFormatID",
    "creatorTypes": "creatorTypeID creatorType",
}
STORED, LINKED_FILE, LINKED_URL = 0, 2, 3
PDF = "application/pdf"


class Zotero:
    def __init__(self, folder):
        folder.mkdir()
        self.database = sqlite3.connect(folder / "zotero.sqlite", isolation_level=None)
        self.database.execute("PRAGMA synchronous = OFF")
        for table, columns in TABLES.items():
            self.database.execute(f"CREATE TABLE {table} ({columns.replace(' ', ', ')})")

    def insert(self, table, **values):
        marks = ", ".join("?" * len(values))
        query = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})"
        return self.database.execute(query, tuple(values.values())).lastrowid

    def numbered(self, table, **values):
        """Numbers differ from one installation to the next, so here they are arbitrary."""
        number = 101 + self.database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
        self.insert(table, **{TABLES[table].split()[0]: number}, **values)
        return number

    def item(self, kind, key, **fields):
        kind = self.numbered("itemTypes", typeName=kind)
        item = self.numbered("items", itemTypeID=kind, libraryID=1, key=key)
        for name, value in fields.items():
            field = self.numbered("fields", fieldName=name)
            value = self.numbered("itemDataValues", value=value)
            self.insert("itemData", itemID=item, fieldID=field, valueID=value)
        return item

    def attach(self, parent, key, path, mode=STORED, kind=PDF):
        item = self.item("attachment", key, title="Full Text PDF")
        row = {"parentItemID": parent, "linkMode": mode, "contentType": kind, "path": path}
        self.insert("itemAttachments", itemID=item, **row)
        return item

    def credit(self, item, order, role, first, last):
        creator = self.numbered("creators", firstName=first, lastName=last, fieldMode=not first)
        role = self.numbered("creatorTypes", creatorType=role)
        row = {"creatorID": creator, "creatorTypeID": role, "orderIndex": order}
        self.insert("itemCreators", itemID=item, **row)

    def file_under(self, item, *names):
        parent = None
        for name in names:
            parent = self.numbered("collections", collectionName=name, parentCollectionID=parent)
        self.insert("collectionItems", collectionID=parent, itemID=item)
        return parent


@pytest.fixture
def zotero(shelf, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: shelf.home)
    monkeypatch.setattr("sys.platform", "linux")
    zotero = Zotero(shelf.folder)
    with closing(zotero.database):
        yield zotero


def test_an_item(shelf, zotero):
    item = zotero.item(
        "conferencePaper",
        "ITEM0001",
        title="<i>E. coli</i> and CO<sub>2</sub> at p < 0.05",
        proceedingsTitle="Proc. Things",
        date="2019-03-00 March 2019",
        volume=12,
        pages="33–41",
        extra="DOI: 10.1000/x\nCitation Key: mine19",
    )
    zotero.credit(item, 2, "author", "", "The Consortium")
    zotero.credit(item, 1, "editor", "Ed", "Itor")
    zotero.credit(item, 0, "author", "Jan", "Müller")
    zotero.insert("itemTags", itemID=item, tagID=zotero.numbered("tags", name="to read"), type=0)
    zotero.file_under(item, "Thesis", "Chapter 2")
    zotero.attach(item, "FILE0001", "storage:a: b.pdf")
    (entry,) = entries_in(shelf.folder / "zotero.sqlite")
    assert entry.metadata == {
        "title": "E. coli and CO₂ at p < 0.05",
        "journal": "Proc. Things",
        "volume": "12",
        "authors": [
            {"given": "Jan", "family": "Müller"},
            {"given": None, "family": "The Consortium"},
        ],
        "year": 2019,
        "doi": "10.1000/x",
        "first_page": "33",
        "last_page": "41",
    }
    assert (entry.citation_key, entry.kind, entry.tags) == ("mine19", "inproceedings", ["to read"])
    assert entry.collections == ["Thesis/Chapter 2"]
    assert entry.files == [shelf.folder / "storage/FILE0001/a: b.pdf"]


def test_the_bin_feeds_notes_and_snapshots_are_left_out(shelf, zotero):
    kept, binned = zotero.item("book", "KEPT"), zotero.item("book", "BINNED")
    zotero.attach(binned, "A", "storage:a.pdf")
    for item in (binned, zotero.attach(kept, "B", "storage:b.pdf")):
        zotero.insert("deletedItems", itemID=item)
    zotero.attach(kept, "C", "storage:c.html", kind="text/html")
    zotero.attach(kept, "D", None, LINKED_URL)
    zotero.insert("feedItems", itemID=zotero.item("journalArticle", "FEED"))
    zotero.item("note", "NOTE")
    zotero.item("annotation", "MARK")
    zotero.attach(None, "ALONE", "storage:e.pdf")
    zotero.database.execute("CREATE TABLE deletedCollections (collectionID, dateDeleted)")
    zotero.insert("deletedCollections", collectionID=zotero.file_under(kept, "Old", "Older") - 1)
    entries = entries_in(shelf.folder)
    assert [(e.key, [f.name for f in e.files], e.metadata, e.collections) for e in entries] == [
        ("1/KEPT", [], {}, []),
        ("1/ALONE", ["e.pdf"], {}, []),
    ]


def test_linked_files(shelf, zotero):
    item = zotero.item("book", "ITEM")
    zotero.attach(item, "A", "attachments:sub/a.pdf", LINKED_FILE)
    zotero.attach(item, "B", str(shelf.home / "b.pdf"), LINKED_FILE)
    profile = shelf.home / ".zotero/zotero/abc.default"
    profile.mkdir(parents=True)
    base = json.dumps(str(shelf.home / "base"))
    (profile / "prefs.js").write_text(f'user_pref("extensions.zotero.baseAttachmentPath", {base});')
    assert entries_in(shelf.folder)[0].files == [
        shelf.home / "base/sub/a.pdf",
        shelf.home / "b.pdf",
    ]
    assert entries_in(shelf.folder, base=shelf.home)[0].files[0] == shelf.home / "sub/a.pdf"


def test_citation_keys_of_zotero_and_of_better_bibtex(shelf, zotero):
    zotero.item("book", "A", citationKey="native")
    zotero.item("book", "B")
    with closing(sqlite3.connect(shelf.folder / "better-bibtex.sqlite")) as keys, keys:
        keys.execute("CREATE TABLE citationkey (itemID, itemKey, libraryID, citationKey, pinned)")
        keys.execute("INSERT INTO citationkey VALUES (102, 'B', 1, 'better', 0)")
    assert [entry.citation_key for entry in entries_in(shelf.folder)] == ["native", "better"]


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_running_zotero_is_read_and_not_written_to(shelf, zotero, journal):
    def files():
        return {path: path.read_bytes() for path in shelf.folder.rglob("*") if path.is_file()}

    zotero.database.execute("PRAGMA locking_mode = EXCLUSIVE")
    zotero.database.execute(f"PRAGMA journal_mode = {journal}")
    zotero.attach(zotero.item("book", "A", title="Just saved"), "F", "storage:a.pdf")
    shelf.put("storage/F/a.pdf", paper("Printed", "zinc"))
    zotero.database.execute("BEGIN")
    zotero.item("book", "B", title="Not saved yet")
    before = files()
    shelf.add()
    assert shelf.titles() == shelf.titles("zinc") == ["Just saved"]
    assert files() == before


def test_a_damaged_database_is_not_taken_for_the_librarys_fault(shelf):
    shelf.put("zotero.sqlite", "rubbish " * 100)
    with pytest.raises(InputError, match=r"zotero\.sqlite cannot be read"):
        shelf.add()
