from pathlib import Path

import pytest

from codex.cli.destinations import choose_destination
from codex.cli.messages import printable
from codex.errors import OutputError, UsageError
from codex.pipeline.inputs import find_inputs


def choose(output, formats=(), inputs=("paper.pdf",)):
    return choose_destination(output, find_inputs(map(Path, inputs)), formats)


@pytest.mark.parametrize(
    ("output", "asked", "format", "stem"),
    [
        ("out", [], "json", "out/paper"),
        ("out.md/", [], "json", "out.md/paper"),
        ("run.v2", [], "json", "run.v2/paper"),
        ("new/a.MD", [], "md", "new/a"),
        ("a.csl.json", [], "csl", "a"),
        ("a.json", ["csl"], "csl", "a"),
        ("a.xml", ["tei"], "tei", "a"),
    ],
)
def test_the_output_names_a_folder_or_a_format(here, output, asked, format, stem):
    destination = choose(output, asked)
    assert [chosen.name for chosen in destination.formats] == [format]
    assert destination.stems == [Path(stem)]


@pytest.mark.parametrize(
    ("output", "formats", "inputs", "words"),
    [
        ("", [], ["paper.pdf"], "-o is empty"),
        ("a.docx", [], ["paper.pdf"], "no format ends in .docx"),
        ("a.md", ["json"], ["paper.pdf"], "end it in .json"),
        ("a.md", [], ["paper.pdf", "b.pdf"], "give -o a folder"),
        ("paper.pdf", ["md"], ["paper.pdf"], "is the input"),
        ("paper.pdf/out", [], ["paper.pdf"], "is not a folder"),
        (None, ["xlsx"], ["paper.pdf", "b.pdf"], "xlsx is not text"),
    ],
)
def test_an_output_that_cannot_be_meant_is_refused(here, output, formats, inputs, words):
    with pytest.raises(UsageError, match=words):
        choose(output, formats, inputs)


def test_an_input_is_never_overwritten_nor_taken_for_earlier_output(here):
    Path("notes.txt").write_text("mine")
    folder = choose(".", ["txt"], ["notes.txt"])
    assert not folder.has(folder.stems[0])
    with pytest.raises(OutputError, match="is an input"):
        folder.write(folder.stems[0], {"notes.txt": b"result"})
    assert Path("notes.txt").read_text() == "mine"


def test_one_input_never_overwrites_the_output_of_another(here):
    folder = choose("out", ["json", "csl"], ["a.pdf", "a.csl.pdf"])
    folder.write(folder.stems[0], {"a.csl.json": b"first"})
    with pytest.raises(OutputError, match="belongs to another input"):
        folder.write(folder.stems[1], {"a.csl.json": b"second"})
    assert Path("out/a.csl.json").read_bytes() == b"first"


def test_a_lone_table_takes_the_name_that_was_given(here):
    file = choose("doses.csv")
    file.write(file.stems[0], {"doses.t0.csv": b"a,b"})
    assert Path("doses.csv").read_bytes() == b"a,b"


def test_codes_that_a_terminal_would_obey_are_not_printed():
    assert printable("a\x1b[2J\nb.pdf") == "a [2J b.pdf"
