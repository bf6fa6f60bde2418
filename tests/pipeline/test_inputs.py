import io
import os
from pathlib import Path

import pytest

from codex.errors import InputError, LimitError
from codex.pipeline import inputs
from codex.pipeline.inputs import find_inputs, name_of, read_input


def touch(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()


def test_a_folder_gives_its_visible_pdfs_and_texts_in_order(tmp_path):
    touch(tmp_path, "b.PDF", "a/z.txt", "a/notes.docx", "._b.PDF", ".git/c.pdf", "out/a.txt")
    found = find_inputs([tmp_path], avoid=tmp_path / "out")
    assert [file.relative for file in found] == [Path("a/z.txt"), Path("b.PDF")]


def test_a_file_that_is_given_twice_is_read_once(tmp_path):
    touch(tmp_path, "a.pdf")
    assert len(find_inputs([tmp_path, tmp_path / "a.pdf", tmp_path / "x/../a.pdf"])) == 1


def test_a_link_back_to_its_own_folder_is_not_followed(tmp_path):
    touch(tmp_path, "a.pdf")
    (tmp_path / "again").symlink_to(tmp_path)
    assert [file.relative for file in find_inputs([tmp_path])] == [Path("a.pdf")]


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("nowhere.pdf", "no such file or folder; check the path"),
        ("https://example.org/a.pdf", "download the file first"),
        ("x" * 5000, "it cannot be read"),
        (".", "it is a folder"),
    ],
    ids=["missing", "address", "long", "folder"],
)
def test_a_path_that_cannot_be_read_says_why(path, words):
    with pytest.raises(InputError, match=words):
        read_input(path)


def test_a_file_past_the_limit_is_refused_by_its_size(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "MAX_BYTES", 10)
    (tmp_path / "a.pdf").write_bytes(b"x" * 11)
    with pytest.raises(LimitError, match="over the limit"):
        inputs.check_path(tmp_path / "a.pdf")


def test_a_stream_past_the_limit_is_not_read_to_its_end(monkeypatch):
    monkeypatch.setattr(inputs, "MAX_BYTES", 10)
    stream = io.BytesIO(b"x" * 3 * inputs.PIECE)
    with pytest.raises(LimitError):
        read_input(stream)
    assert stream.tell() == inputs.PIECE


@pytest.mark.skipif(os.name == "nt", reason="Windows has only Unicode names")
def test_a_name_that_is_not_utf8_becomes_valid_text():
    assert name_of(Path(os.fsdecode(b"caf\xe9.pdf"))) == "caf\ufffd.pdf"


def test_a_file_that_is_open_as_text_is_refused():
    with pytest.raises(InputError, match="open as text"):
        read_input(io.StringIO("%PDF"))
