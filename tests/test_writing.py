import errno
import os
from pathlib import Path

import pytest

from codex.errors import OutputError
from codex.writing import write_files


def test_files_and_their_folders_are_made(tmp_path):
    write_files({tmp_path / "a/b/c.json": b"{}"})
    assert [(path.name, path.read_bytes()) for path in (tmp_path / "a/b").iterdir()] == [
        ("c.json", b"{}")
    ]


@pytest.mark.parametrize(
    ("mishap", "raised"),
    [
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)), OutputError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_mishap_in_the_second_file_leaves_everything_as_it_was(
    tmp_path, monkeypatch, mishap, raised
):
    (tmp_path / "a.json").write_bytes(b"old")
    write_bytes = Path.write_bytes

    def write_until_full(path, data):
        write_bytes(path, data[:3])
        if len(data) > 3:
            raise mishap

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    with pytest.raises(raised):
        write_files({tmp_path / "a.json": b"new", tmp_path / "a.md": b"too long"})
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a.json": b"old"}
