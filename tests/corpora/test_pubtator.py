import gzip

import pytest

from codex.corpora.pubtator import MESH, read_pubtator
from codex.errors import InputError

TEXT = (
    "7|t|Zorb cells\n7|a|They cure x and y.\n"
    "7\t0\t10\tZorb cells\tCellLine\t-1\n7\t21\t28\tx and y\tDisease\tD1|D2\n7\tCID\tD1\tD2\n"
)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", TEXT.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.gz", gzip.compress(TEXT.encode())),
    ],
)
def test_reads_texts_types_and_concepts(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    [abstract] = read_pubtator(tmp_path / name)
    assert abstract.text == "Zorb cells\nThey cure x and y."
    assert abstract.annotations == [
        (0, 10, "cell_line", ()),
        (21, 28, "disease", (f"{MESH}D1", f"{MESH}D2")),
    ]
    assert abstract.facts == [("cid", f"{MESH}D1", f"{MESH}D2")]


@pytest.mark.parametrize(
    ("text", "message"),
    [(TEXT.replace("21\t28", "20\t27"), "line 4"), ("Prose.", "not in the PubTator format")],
)
def test_a_wrong_file_is_refused(tmp_path, text, message):
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        read_pubtator(tmp_path / "a.txt")
