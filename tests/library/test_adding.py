import os
import shutil
import sqlite3
import sys
import threading
from contextlib import closing

import pytest

from codex.errors import InputError, OutputError, UsageError
from codex.library import papers, recipe, removing
from codex.library.records import record_of
from codex.library.store import edit_library, open_library, transaction
from codex.pipeline.options import Options
from tests.library.shelf import mention, paper, read_saved


def test_a_second_run_reads_only_what_is_new_or_changed(shelf):
    shelf.fill(paper("Same", "iron"), paper("Old", "zinc"))
    shelf.put("1.pdf", paper("New", "gold"))
    shelf.put("2.pdf", paper("More", "lead"))
    assert shelf.add() == ["1.pdf", "2.pdf"]
    assert shelf.add() == []
    assert (shelf.titles(), shelf.titles("zinc")) == (["Same", "New", "More"], [])


def test_an_unchanged_file_is_not_opened(shelf, monkeypatch):
    shelf.fill(paper("A"))
    monkeypatch.setattr("codex.library.listing.checksum", pytest.fail)
    assert shelf.add() == []


def test_copies_and_moved_files_are_not_read_again(shelf):
    shelf.fill(paper("A", "zinc"))
    shutil.copy(shelf.folder / "0.pdf", shelf.folder / "copy.pdf")
    (shelf.folder / "0.pdf").rename(shelf.folder / "a.pdf")
    assert shelf.add() == []
    assert [hit.paper.path for hit in shelf.hits("zinc")] == [str(shelf.folder / "a.pdf")]


def test_a_file_that_leaves_and_turns_up_elsewhere_is_not_read_again(shelf):
    shelf.fill(paper("Stays"), paper("Leaves", "zinc"))
    moved = (shelf.folder / "1.pdf").rename(shelf.home / "moved.pdf")
    shelf.add()
    assert shelf.titles() == ["Stays"]
    assert shelf.add(moved) == []
    assert shelf.titles("zinc") == ["Leaves"]


def test_a_renamed_folder_is_found_under_its_new_name(shelf):
    shelf.fill(paper("A"))
    renamed = shelf.folder.rename(shelf.home / "z")
    assert shelf.add(renamed) == []
    assert shelf.hits()[0].paper.path == str(renamed / "0.pdf")
    shelf.add(renamed, recipe="v2")
    assert shelf.sql("SELECT recipe FROM papers") == [("v2",)]


def test_an_empty_folder_as_of_an_unmounted_drive_loses_nothing(shelf):
    shelf.fill(paper("A"))
    (shelf.folder / "0.pdf").unlink()
    with pytest.raises(InputError, match="holds no PDF"):
        shelf.add()
    assert shelf.titles() == ["A"]


def test_newer_models_read_again_and_structure_only_does_not(shelf):
    shelf.fill(paper("A", "zinc"))
    assert shelf.add(recipe="v1+entities") == ["0.pdf"]
    assert shelf.add(recipe="v1") == []
    assert shelf.add(recipe="v2") == ["0.pdf"]
    assert shelf.sql("SELECT text FROM passages ORDER BY 1") == [("A",), ("zinc",)]


def test_the_recipe_follows_models_and_methods(tmp_path, monkeypatch):
    monkeypatch.setattr(recipe, "shipped", lambda folder, name: tmp_path)
    (tmp_path / "model.npz").write_text("one")
    full = recipe.recipe_of(Options())
    (tmp_path / "card.md").write_text("prose")
    assert recipe.recipe_of(Options(password="secret")) == full
    assert full.startswith(recipe.recipe_of(Options(structure_only=True)) + "+")
    assert recipe.recipe_of(Options(tables="none")) != full
    assert recipe.recipe_of(Options(domain="general")) != full
    assert recipe.recipe_of(Options(gazetteers=tmp_path / "card.md")) != full
    (tmp_path / "model.npz").write_text("two")
    assert recipe.recipe_of(Options()) != full


def test_a_failure_is_kept_and_retried_on_request(shelf):
    shelf.fill(paper("A"), "rubbish")
    status = shelf.status()
    assert (status["done"], status["failed"]) == (1, 1)
    assert status["failures"][0]["error"] == "it is not a PDF; get a fresh copy"
    assert shelf.add() == []
    assert shelf.add(retry=True, task=lambda job: record_of(paper("B"))) == ["1.pdf"]
    assert (shelf.status()["failures"], shelf.titles()) == ([], ["A", "B"])


def test_a_failure_of_newer_models_keeps_the_older_result(shelf):
    def fail(job):
        raise InputError("no", "never")

    shelf.fill(paper("A", "zinc"))
    shelf.add(recipe="v2", task=fail)
    assert [hit.paper.status for hit in shelf.hits("zinc")] == ["failed"]


def test_a_file_that_changes_in_mid_run_is_not_stored_under_its_old_checksum(shelf):
    def change(job):
        shelf.put("a.pdf", paper("Second"))
        return read_saved(job)

    shelf.put("a.pdf", paper("First"))
    shelf.add(task=change)
    assert (shelf.status()["pending"], shelf.status()["failed"]) == (1, 0)
    shelf.add()
    assert shelf.titles() == ["Second"]


def test_ctrl_c_while_a_paper_is_written_leaves_none_of_it(shelf, monkeypatch):
    def interrupted(store, paper, words=None):
        if words:
            raise KeyboardInterrupt

    shelf.put("a.pdf", paper("A", "zinc"))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(papers, "describe", interrupted)
        shelf.add()
    assert shelf.sql("SELECT * FROM passages") == shelf.sql("SELECT * FROM documents") == []
    assert shelf.add() == ["a.pdf"]


def test_a_full_disk_is_one_line_and_loses_nothing(shelf):
    shelf.fill(paper("A", "zinc"))
    full = pytest.raises(OutputError, match=r"disk is full.*make room")
    with full, edit_library(shelf.db) as store, transaction(store):
        store.execute("PRAGMA max_page_count = 1")
        papers.save(store, 1, record_of(paper("B", "iron " * 50_000)), "v2")
    assert shelf.titles("zinc") == ["A"]


def test_a_second_run_waits_its_turn_and_readers_do_not(shelf):
    shelf.fill(paper("A"))
    events, waiting = [], threading.Event()

    def second():
        with edit_library(shelf.db, on_wait=waiting.set):
            events.append("second")

    thread = threading.Thread(target=second)
    with edit_library(shelf.db) as store, transaction(store):
        store.execute("UPDATE papers SET title = 'B'")
        thread.start()
        assert waiting.wait(60)
        assert shelf.titles() == ["A"]
        events.append("first")
    thread.join()
    assert events == ["first", "second"]


def test_the_users_metadata_wins_while_its_source_is_there(shelf):
    shelf.put("a.pdf", paper("Misread", "zinc", year=1999, journal="Cell", authors=[("A", "B")]))
    bib = shelf.home / "refs.bib"
    bib.write_text("@article{k, title={Right}, year=2020, keywords={todo}, file={papers/a.pdf}}")
    assert shelf.add(bib, shelf.folder) == ["a.pdf"]
    found = shelf.hits("zinc right todo", years="2020", tags=["TODO"])[0].paper
    assert (found.title, found.citation_key, found.journal) == ("Right", "k", "Cell")
    bib.write_text("@article{k, title={Better}, file={papers/a.pdf}}")
    assert shelf.add(bib) == []
    assert (shelf.titles("zinc better"), shelf.titles("right")) == (["Better"], [])
    with edit_library(shelf.db) as store:
        assert removing.remove(store, str(bib)) == 0
    assert shelf.titles("zinc") == ["Misread"]


def test_entries_without_a_pdf_are_listed_until_they_get_one(shelf):
    bib = shelf.home / "refs.bib"
    bib.write_text("@book{a, title={Paper only}} @book{a, title={Lost}, file={papers/b.pdf}}")
    shelf.add(bib)
    status = shelf.status()
    assert [entry["title"] for entry in status["without_pdf"]] == ["Paper only", "Lost"]
    assert [file["path"] for file in status["missing_files"]] == [str(shelf.folder / "b.pdf")]
    assert (shelf.titles("lost"), shelf.complaints) == (["Lost"], [])
    path = shelf.put("b.pdf", paper("B", "zinc"))
    shelf.add(bib)
    assert (shelf.status()["papers"], shelf.titles("zinc")) == (2, ["Lost"])
    path.unlink()
    shelf.add(bib)
    assert (len(shelf.status()["missing_files"]), shelf.titles("zinc")) == (1, ["Lost"])


def test_an_entry_with_no_file_is_paired_with_its_pdf(shelf):
    title, author = "A long and telling title of a work", [("A", "Roe")]
    shelf.fill(
        paper("Misread", "zinc", doi="10.1000/A"),
        paper(title, "iron", year=2001, authors=author),
    )
    bib = shelf.home / "refs.bib"
    bib.write_text(
        f"""@misc{{doi, title={{Right}}, doi={{10.1000/a}}}}
        @misc{{title, title={{{title}}}, author={{Ann Roe}}, year=2001}}
        @misc{{sequel, title={{{title}}}, author={{Ann Roe}}, year=2011}}"""
    )
    for _ in range(2):
        shelf.add(bib)
        found = [(hit.paper.citation_key, hit.paper.status) for hit in shelf.hits()]
        assert found == [("doi", "done"), ("title", "done"), ("sequel", "no_pdf")]
    assert shelf.titles("zinc") == ["Right"]
    (shelf.folder / "0.pdf").unlink()
    shelf.add()
    assert [entry["citation_key"] for entry in shelf.status()["without_pdf"]] == ["sequel", "doi"]


def test_the_base_folder_is_remembered(shelf):
    shelf.put("a.pdf", paper("A"))
    bib = shelf.home / "refs.bib"
    bib.write_text("@misc{a, file={/elsewhere/a.pdf}}")
    shelf.add(bib, base=shelf.folder)
    shelf.add(bib)
    assert (shelf.status()["done"], shelf.status()["missing_files"]) == (1, [])


@pytest.mark.skipif(sys.platform != "linux", reason="needs names that are not Unicode, and pipes")
def test_odd_files(shelf):
    shelf.put(os.fsdecode(b"caf\xe9.pdf"), paper("A"))
    os.mkfifo(shelf.folder / "pipe.pdf")
    shelf.add()
    assert shelf.hits("A")[0].paper.path.endswith("caf\ufffd.pdf")
    assert [(path.name, error.cause) for path, error in shelf.complaints] == [
        ("pipe.pdf", "it is not a regular file")
    ]
    assert [failure["path"] for failure in shelf.status()["failures"]] == [
        str(shelf.folder / "pipe.pdf")
    ]


def test_removing_leaves_no_row_and_every_file(shelf):
    shelf.fill(
        mention(paper("A", "zinc"), "zinc", "chemical"), paper("B", doi="10.1/B"), paper("C")
    )
    with edit_library(shelf.db) as store:
        assert removing.remove(store, str(shelf.folder / "0.pdf")) == 1
        assert removing.remove(store, "https://doi.org/10.1/b") == 1
        with pytest.raises(InputError, match="not one of the library's sources"):
            removing.remove(store, str(shelf.home))
        with pytest.raises(InputError, match="no such source"):
            removing.remove(store, "10.1/b")
        assert shelf.titles() == ["C"]
        assert removing.remove(store, str(shelf.folder)) == 1
        removing.forget_names(store)
    tables = shelf.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    filled = {name for (name,) in tables if shelf.sql(f"SELECT * FROM {name}")}
    assert filled <= {"sqlite_sequence", "words_data", "words_idx", "words_config"}
    assert len(list(shelf.folder.iterdir())) == 3


def test_spare_results_go_on_request(shelf):
    shelf.fill(paper("A"), paper("B"))
    (shelf.folder / "1.pdf").unlink()
    shelf.add()
    with edit_library(shelf.db) as store:
        assert removing.forget_spares(store) == 1
    assert shelf.sql("SELECT metadata ->> 'title' FROM documents") == [("A",)]


def test_other_files_and_formats_are_refused_untouched(shelf):
    other, text = shelf.home / "other.sqlite", shelf.put("notes.db", "Some notes. " * 50)
    with closing(sqlite3.connect(other)) as database:
        database.execute("CREATE TABLE items (x)")
    for path in (other, text):
        before = path.read_bytes()
        with pytest.raises(UsageError, match="not a Codex library"), edit_library(path):
            pass
        assert (path.read_bytes(), list(path.parent.glob(f"{path.name}?*"))) == (before, [])
    with pytest.raises(InputError, match="there is no library"), open_library(shelf.db):
        pass
    assert not shelf.db.exists()
    shelf.fill(paper("A"))
    shelf.sql("PRAGMA user_version = 99")
    with pytest.raises(UsageError, match="has format 99"):
        shelf.status()


def test_a_graph_that_is_imported_again_changes_the_recipe(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_SCI_HOME", str(tmp_path))
    header = tmp_path / "graphs" / "drugs" / "graph.json"
    header.parent.mkdir(parents=True)
    header.touch()
    before = recipe.recipe_of(Options(graphs=["drugs"]))
    assert recipe.recipe_of(Options(graphs=["drugs"])) == before
    os.utime(header, (1, 1))
    assert recipe.recipe_of(Options(graphs=["drugs"])) != before
