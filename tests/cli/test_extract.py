import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import codex

EXTRACT = ("extract", "--structure-only", "--workers", "1")


def files(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def test_version(run):
    assert run("--version")[:2] == (0, f"codex {codex.__version__}{os.linesep}".encode())


def test_help_has_examples_and_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "codex", "--help"]
    ran = subprocess.run(command, capture_output=True, text=True)
    imported = {line.split("|")[-1].strip() for line in ran.stderr.splitlines()}
    assert "codex extract paper.pdf" in ran.stdout
    assert "typer" in imported
    assert imported.isdisjoint({"numpy", "pydantic", "pypdfium2", "rich", "spacy", "lxml"})


def test_piped_output_is_a_line_of_utf8_json_for_each_input_whatever_the_locale(run, here):
    status, output, _ = run(
        *EXTRACT,
        "paper.pdf",
        "-",
        given=(here / "paper.pdf").read_bytes(),
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    from_file, from_pipe = map(json.loads, output.splitlines())
    assert status == 0
    assert (from_file["source"]["name"], from_pipe["source"]["name"]) == ("paper.pdf", "stdin")
    assert from_file["blocks"][0]["text"].startswith("Café doses")
    assert from_file["blocks"] == from_pipe["blocks"]


def test_odd_names_and_sub_folders_each_get_their_own_output(run, here):
    for name in ["-draft.pdf", "in/Étude [1] 100%.PDF", "in/sub/a.pdf", "x/p.pdf", "y/p.pdf"]:
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy("paper.pdf", here / name)
    status, output, messages = run(*EXTRACT, "-draft.pdf", "in", "x", "y", "-o", "out", "--to=md")
    assert (status, output) == (0, b"")
    assert messages[0].startswith("5 documents extracted")
    assert files(here / "out") == ["-draft.md", "sub/a.md", "x-p.md", "y-p.md", "Étude [1] 100%.md"]


def test_each_bad_input_gets_one_line_and_the_rest_is_written(run, here):
    whole = (here / "paper.pdf").read_bytes()
    bad = {"empty.pdf": b"", "login.pdf": b"<!DOCTYPE html><form>", "half.pdf": whole[:400]}
    for name, data in bad.items():
        (here / name).write_bytes(data)
    (here / "nothing").mkdir()
    names = ["nothing", "missing.pdf", *bad]
    status, _, messages = run(*EXTRACT, *names, "paper.pdf", "-o", "out")
    assert status == 1
    assert [line.split(": ")[0] for line in messages[:-1]] == names
    assert all("; " in line and "fault in Codex" not in line for line in messages[:-1])
    assert messages[-1].endswith("5 failed")
    assert files(here / "out") == ["paper.json"]


def test_skip_existing_goes_on_where_a_run_stopped(run, here):
    shutil.copy("paper.pdf", "other.pdf")
    (here / "out").mkdir()
    (here / "out/paper.json").write_text("earlier")
    status, _, messages = run(*EXTRACT, ".", "-o", "out", "--skip-existing")
    assert status == 0
    assert messages[0].endswith("1 skipped")
    assert (here / "out/paper.json").read_text() == "earlier"
    assert json.loads((here / "out/other.json").read_bytes())["source"]["name"] == "other.pdf"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--to", "docx"], "choose from json, md"),
        (["--pages", "3-1"], "count from 1"),
        (["--skip-existing"], "name a file or folder with -o"),
    ],
)
def test_wrong_usage_is_one_line_and_status_2(run, arguments, words):
    status, output, [message] = run(*EXTRACT, "paper.pdf", *arguments)
    assert (status, output) == (2, b"")
    assert words in message


def test_verbose_adds_the_traceback(run):
    _, _, messages = run(*EXTRACT, "-", "--verbose", given=b"not a PDF")
    assert messages[0].startswith("stdin: ")
    assert messages[1].startswith("Traceback")


@pytest.mark.skipif(not Path("/dev/stdin").exists(), reason="needs /dev/stdin")
def test_a_descriptor_of_the_shell_is_read(run, here):
    given = (here / "paper.pdf").read_bytes()
    assert "Café doses" in run(*EXTRACT, "/dev/stdin", "--to", "txt", given=given)[1].decode()


def test_a_terminal_gets_a_summary_even_if_it_is_not_utf8(run):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    Path("paper.pdf").rename("café.pdf")
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    status, _, messages = run(*EXTRACT, "café.pdf", stdout=terminal, env=ascii_only)
    shown = os.read(screen, 10_000).decode("ascii")
    os.close(screen)
    os.close(terminal)
    assert (status, messages) == (0, [])
    assert r"caf\xe9.pdf, 1 page" in shown


def test_inspect_draws_the_blocks_on_the_page(run, here):
    status, _, messages = run("inspect", "paper.pdf", "-o", "pages", "--dpi", "72")
    assert (status, messages[-1]) == (0, "1 page drawn in pages")
    with Image.open(here / "pages/paper-1.png") as picture:
        assert picture.size == (612, 792)
        assert len(set(picture.getpixel((300, 100)))) > 1  # tinted, on a page that is all grey
        assert picture.getpixel((300, 600)) == (255, 255, 255)
