import json
import os
import signal
import subprocess
import sys
import time

import pytest

from benchmarks.library import done_in, table_digests
from codex.cli.library.progress import Pace
from codex.library.store import open_library
from tests.library.shelf import Shelf, mention, paper
from tests.pdfs import Page, pdf, prose

QUICK = ["--structure-only", "--workers", "1"]


@pytest.fixture
def filled(here, monkeypatch):
    shelf = Shelf(here)
    frozen = paper("Frozen \x1b[2Jcells", "Kept at -80 °C in zinc.", year=2020)
    shelf.fill(mention(frozen, "zinc", "chemical"), "rubbish")
    monkeypatch.setenv("CODEX_SCI_LIBRARY", str(shelf.db))
    return shelf


@pytest.mark.parametrize("where", [[], ["--cluster", "local"]])
def test_add_then_search(here, run, where):
    (here / "bad.pdf").write_bytes(b"rubbish")
    status, _, lines = run("library", "add", ".", "absent.bib", "--db", "l.db", *QUICK, *where)
    assert status == 1
    assert [line.split(": ")[0] for line in lines[:2]] == ["absent.bib", str(here / "bad.pdf")]
    assert lines[2:] == ["1 paper read; the library has 1 done, 1 failed; see codex library status"]
    (hit,) = json.loads(run("library", "search", "cafe", "--db", "l.db", "--json")[1])
    assert (hit["page"], hit["path"]) == (1, str(here / "paper.pdf"))
    assert hit["snippet"].startswith("Café doses")


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_a_run_that_is_killed_and_then_doubled_equals_an_unbroken_one(here, start, run):
    for number in range(40):
        page = Page()
        page.paragraph(prose(300, seed=number))
        (here / f"{number}.pdf").write_bytes(pdf(page))
    add = ["library", "add", ".", *QUICK, "--db"]
    killed = start(*add, "broken.db")
    while killed.poll() is None and not done_in(here / "broken.db"):
        time.sleep(0.01)
    os.killpg(killed.pid, signal.SIGKILL)
    killed.wait()
    left = 41 - done_in(here / "broken.db")
    both = [start(*add, "broken.db") for _ in range(2)]
    summaries = [process.communicate(timeout=120)[1].splitlines()[-1] for process in both]
    assert sorted(int(summary.split()[0]) for summary in summaries) == [0, left]
    assert run(*add, "whole.db")[0] == 0
    assert table_digests(here / "broken.db") == table_digests(here / "whole.db")


def test_methods_are_remembered_until_others_are_given(run):
    def read(*arguments):
        return int(run("library", "add", *arguments, "--db", "l.db", *QUICK)[2][-1].split()[0])

    assert [read(".", "--tables", "none"), read(), read("--tables", "auto")] == [1, 0, 1]


def test_search_for_people(filled, run):
    status, output, _ = run("library", "search", "-80", "°C", "--year", "-2021", "-n", "1")
    assert status == 0
    assert output.decode().splitlines()[:3] == [
        "1. Frozen  [2Jcells",
        "   2020",
        "   p. 1, other: Kept at -80 °C in zinc.",
    ]


def test_search_and_export_say_how_much_they_give(filled, run):
    assert run("library", "search", "", "-n", "1")[2] == ["More papers match; -n 0 shows all"]
    assert run("library", "search", "", "-n", "2")[2] == []
    assert run("library", "export", "zinc", "-o", "a.csv")[2] == ["1 paper written to a.csv"]
    assert run("library", "export", "iron", "-o", "a.csv")[2] == ["0 papers written to a.csv"]


def test_python_opens_the_same_library_as_the_command(filled):
    with open_library() as store:
        assert store.execute("SELECT count(*) FROM papers").fetchone()[0] == 2


def test_status_stats_export_and_remove(filled, run):
    assert b"1.pdf: it is not a PDF" in run("library", "status")[1]
    assert b"Chemical (papers, mentions)\n       1        1  zinc" in run("library", "stats")[1]
    assert run("library", "export", "zinc", "--to", "bibtex")[1].count(b"@") == 1
    assert run("library", "remove", "papers/1.pdf") == (0, b"", ["1 paper removed"])
    counts = json.loads(run("library", "status", "--json")[1])
    assert (counts["done"], counts["failed"]) == (1, 0)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["search"], 2, "nothing to search for"),
        (["export", "-o", "x.doc"], 2, "names no format"),
        (["status", "--db", "paper.pdf"], 2, "not a Codex library"),
        (["add", "--db", "none.db"], 1, "there is no library"),
    ],
)
def test_mistakes_get_one_line(run, arguments, status, message):
    found, output, (line,) = run("library", *arguments)
    assert (found, output) == (status, b"")
    assert message in line


@pytest.mark.parametrize("command", [["search", "--entity", "zinc"], ["status"]])
def test_asking_loads_no_heavy_library(filled, command):
    traced = [sys.executable, "-X", "importtime", "-m", "codex", "library", *command]
    lines = subprocess.run(traced, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.split()[-1] for line in lines}
    assert "sqlite3" in imported
    assert not imported & {"spacy", "pypdfium2", "distributed"}


def test_progress_has_rate_and_time_left():
    pace = Pace(total=1003)
    for second in (50, 50.5, 51):
        pace.advance(second)
    assert str(pace) == "3 of 1,003, 2.0 a second, 0:08:20 left"
