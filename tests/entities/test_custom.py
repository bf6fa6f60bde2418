import pytest

import codex
from codex.errors import UsageError

TEXT = "Blue zorbs (BZ), C++ and C, or quill, red. BZ and aspirin help."


def found(folder, name, data, **options):
    (folder / name).write_bytes(data)
    (folder / "paper.txt").write_text(TEXT)
    paper = codex.extract(folder / "paper.txt", gazetteers=folder / name, **options)
    return [(entity.text, entity.type) for entity in paper.entities]


def test_a_list_gives_its_name_as_the_type(tmp_path):
    names = found(tmp_path, "My Things.txt", b"blue zorb\r\n\r\nC++\nquill, red\n", models=[])
    assert [text for text, _ in names] == ["Blue zorbs", "BZ", "C++", "quill, red", "BZ"]
    assert {entity_type for _, entity_type in names} == {"my_things"}


@pytest.mark.parametrize(
    "data",
    [
        b"aspirin,Painkiller\n",
        "Type;Name\r\nPainkiller;aspirin\r\n".encode("utf-8-sig"),
        "id\tname\ttype\n1\taspirin\tpainkiller\n".encode("utf-16"),
        b"sep=;\r\nname;type\r\n\r\n aspirin ; painkiller\r\n",
        b'name|type\n"aspirin"|"painkiller"\n|\n',
        b"Category,Drug\npainkiller,aspirin\n",
        b"Our drugs,\n,\nname,type\naspirin,painkiller\n",
    ],
)
def test_a_table_gives_types_that_beat_the_built_in_ones(tmp_path, data):
    assert ("aspirin", "painkiller") in found(tmp_path, "a.csv", data)


@pytest.mark.parametrize(
    ("data", "message"), [(b"\n", "no name"), (b"caf\xe9 x", "not UTF-8"), (b"x" * 99, "too long")]
)
def test_a_wrong_file_is_refused(tmp_path, data, message):
    with pytest.raises(UsageError, match=message):
        found(tmp_path, "a.txt", data)


def test_a_table_that_is_not_utf_8_is_refused_with_its_line(tmp_path):
    with pytest.raises(UsageError, match=r"a\.csv: line 2 is not UTF-8"):
        found(tmp_path, "a.csv", b"name,type\ncaf\xe9,drink\n")
