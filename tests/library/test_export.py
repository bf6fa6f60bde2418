import csv
import json
from contextlib import closing

import pyarrow.parquet
import pyoxigraph
import pytest

from codex.document import Reference
from codex.errors import UsageError
from codex.export.native import from_json
from codex.library.export import choose_format, save
from codex.library.search import search
from codex.library.store import open_library
from tests.library.shelf import entries_in, mention, paper
from tests.library.test_zotero import Zotero

BIB = r"""
@inproceedings{mine, title={=On {Z}inc and aspirin}, author={Berg, Jan}, booktitle={Proc},
  editor={Ed Itor}, keywords={to read}, groups={Thesis}, file={papers/a.pdf;papers/extra.pdf}}
@book{unfiled, title={No "PDF" here}, author={Müller, Eva}, doi={10.1000/book}}
"""


@pytest.fixture
def export(shelf):
    main = paper("aspirin or iron", "We gave aspirin.", year=2020, authors=[("J.", "Berg")])
    main.metadata.authors[0].email = "jan@example.org"
    main.references.append(Reference(raw="A book", doi="10.1000/book"))
    shelf.put("a.pdf", mention(mention(main, "aspirin", "chemical"), "iron", "chemical"))
    shelf.put("extra.pdf", paper("Supplement"))
    shelf.put("loose; one.pdf", paper("Loose & free", year=2001, authors=[("A", "Roe")]))
    (shelf.home / "refs.bib").write_text(BIB, "utf-8")
    shelf.add(shelf.home / "refs.bib", shelf.folder)

    def export(name, text=""):
        path = shelf.home / name
        with open_library(shelf.db) as store:
            save(store, search(store, text, limit=None), choose_format(None, path), path)
        return path

    return export


def test_jsonl_holds_valid_documents_under_the_users_metadata(export):
    lines = export("all.jsonl").read_bytes().splitlines()
    documents = [from_json(line) for line in lines]  # which checks every offset
    first = documents[0]
    assert (first.metadata.title, first.metadata.year) == ("=On Zinc and aspirin", 2020)
    assert [(a.given, a.email) for a in first.metadata.authors] == [("Jan", "jan@example.org")]
    assert [(e.passage, e.start) for e in first.entities] == [("title", 13), ("p0", 8)]
    assert documents[2].metadata.title == 'No "PDF" here'
    shelved = json.loads(lines[0])["library"]
    assert (shelved["citation_key"], shelved["tags"], shelved["cites"]) == (
        "mine",
        ["to read"],
        [3],
    )


def test_csv_of_a_search(export):
    with export("hits.csv", "gave").open(encoding="utf-8", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["title"], row["entities"]) == ("'=On Zinc and aspirin", "aspirin; iron")
    assert (row["page"], row["snippet"]) == ("1", "We gave aspirin.")


def test_parquet_has_types_and_lists(export):
    rows = pyarrow.parquet.read_table(export("all.parquet")).to_pylist()
    assert [row["status"] for row in rows] == ["done", "done", "no_pdf", "done"]
    assert (rows[0]["year"], rows[0]["authors"], rows[0]["cites"]) == (2020, ["Jan Berg"], [3])
    assert pyarrow.parquet.read_table(export("none.parquet", "absent")).num_rows == 0


def test_bibtex_keeps_the_users_entries_and_reads_back(shelf, export):
    mine, unfiled, loose = entries_in(export("all.bib"))
    assert (mine.key, mine.kind, mine.fields["editor"]) == ("mine", "inproceedings", "Ed Itor")
    assert (mine.fields["title"], mine.fields["year"]) == ("=On {Z}inc and aspirin", "2020")
    assert [file.name for file in mine.files] == ["a.pdf", "extra.pdf"]
    assert (unfiled.key, unfiled.files) == ("unfiled", [])
    assert (loose.key, loose.metadata["title"]) == ("roe2001loose", "Loose & free")
    assert loose.files == [shelf.folder / "loose; one.pdf"]


def test_bibtex_keeps_the_editors_and_links_of_zotero_and_ris(shelf, export):
    zotero = Zotero(shelf.home / "Zotero")
    with closing(zotero.database):
        book = zotero.item("book", "ITEM0001", title="Edited", url="https://example.org/a_{b")
        zotero.credit(book, 0, "editor", "Ed", "Itor")
        zotero.credit(book, 1, "editor", "", "Salt and Light")
    ris = shelf.home / "refs.ris"
    ris.write_text("TY  - CHAP\nTI  - Part\nA2  - Roe, Al\nUR  - https://example.org/c\nER  - \n")
    shelf.add(shelf.home / "Zotero", ris)
    assert [(e.fields["editor"], e.fields["url"]) for e in entries_in(export("all.bib"))[-2:]] == [
        ("Itor, Ed and {Salt and Light}", "https://example.org/a_%7Bb"),
        ("Roe, Al", "https://example.org/c"),
    ]


def test_the_series_editor_of_a_report_is_not_its_editor(shelf, export):
    (shelf.home / "refs.ris").write_text("TY  - RPRT\nTI  - Report\nA2  - Roe, Al\nER  - \n")
    shelf.add(shelf.home / "refs.ris")
    report = entries_in(export("all.bib"))[-1]
    assert (report.kind, report.fields.get("editor")) == ("techreport", None)


def test_rdf_ties_the_papers_together(export):
    graph = pyoxigraph.Store()
    graph.load(path=export("all.ttl"), format=pyoxigraph.RdfFormat.TURTLE)
    found = graph.query(
        """
        PREFIX schema: <https://schema.org/> PREFIX codex: <urn:codex-sci:>
        SELECT ?citing ?cited WHERE {
            ?a codex:collection "Thesis" ; schema:name ?citing ;
               <http://purl.org/spar/cito/cites>
               [ codex:citationKey "unfiled" ; schema:name ?cited ]
        }
        """
    )
    assert [[term.value for term in row] for row in found] == [
        ["=On Zinc and aspirin", 'No "PDF" here']
    ]


def test_a_source_is_never_overwritten(shelf, export):
    with pytest.raises(UsageError, match="one of its inputs"):
        export("refs.bib")
    assert (shelf.home / "refs.bib").read_text("utf-8") == BIB
