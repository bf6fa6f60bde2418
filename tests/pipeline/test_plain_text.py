import pytest

from codex.document import Source
from codex.errors import InputError
from codex.pipeline.plain_text import read_plain_text

SOURCE = Source(name="notes.txt", sha256="")
LINES = ["  10 µg of ﬁbrin\tdaily ", "Cafe\u0301\u2028and\fmore"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_line_is_a_paragraph_unchanged(encoding, newline):
    data = newline.join([LINES[0], "", " \t", LINES[1], ""]).encode(encoding)
    paragraphs = read_plain_text(data, SOURCE).paragraphs()
    assert [(p.id, p.text) for p in paragraphs] == [("p0", LINES[0]), ("p1", LINES[1])]


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "no text"), (b" \n\n", "no text"), ("10 µg".encode("cp1252"), "save it again as UTF-8")],
)
def test_what_is_not_text_is_refused(data, words):
    with pytest.raises(InputError, match=words):
        read_plain_text(data, SOURCE)
