import pytest

from codex.errors import InputError
from tests.library.shelf import entries_in

ENDNOTE = """\ufeffTY  - JOUR
AU  - Müller, Jan, Jr.
AU  - World Health Organization,
TI  - A title
  that wraps
T2  - Cell
PY  - 2019
SP  - 33-41
DO  - doi:10.1000/x
KW  - zinc
Diabetes, Type 2
L1  - internal-pdf://12/a b.pdf
internal-pdf://13/b.pdf
ID  - 57
ER  -

TY  - CHAP
T1  - No end, and no file
A1  - Berg, A.
Y1  - 2001/05//
SP  - 1
EP  - 9
UR  - https://example.org/a.pdf
ID  - berg01
"""


@pytest.mark.parametrize("name", ["refs.ris", "My EndNote Library.txt"])
def test_endnote(shelf, name):
    paths = [shelf.put(f"My.Data/PDF/{name}", "") for name in ("12/a b.pdf", "13/b.pdf")]
    first, second = entries_in(shelf.put(name, ENDNOTE.replace("\n", "\r\n")))
    assert first.metadata == {
        "title": "A title that wraps",
        "journal": "Cell",
        "authors": [
            {"given": "Jan", "family": "Müller"},
            {"given": None, "family": "World Health Organization"},
        ],
        "year": 2019,
        "doi": "10.1000/x",
        "first_page": "33",
        "last_page": "41",
    }
    assert (first.files, first.tags, first.citation_key) == (
        paths,
        ["Diabetes, Type 2", "zinc"],
        None,
    )
    assert (second.files, second.citation_key, second.kind) == ([], "berg01", "incollection")
    assert (second.metadata["year"], second.metadata["last_page"]) == (2001, "9")


def test_zotero_and_mendeley(shelf):
    paths = [shelf.put(name, "") for name in ("files/1/a.pdf", "é b.pdf")]
    text = f"TY  - JOUR\nL1  - files/1/a.pdf\nL1  - {paths[1].as_uri()}\nL2  - c.html\nER  - \n"
    assert entries_in(shelf.put("refs.ris", text))[0].files == paths


def test_what_a_word_processor_made_of_the_tags(shelf):
    (entry,) = entries_in(shelf.put("refs.ris", "TY  - JOUR\nTI\xa0 - One\0\nVL  – 2\nIS - 3"))
    assert entry.metadata == {"title": "One", "volume": "2", "issue": "3"}


def test_what_is_not_ris_is_refused(shelf):
    with pytest.raises(InputError, match="no RIS record"):
        entries_in(shelf.put("refs.ris", "PMID- 123\nTI  - A record of another format\n"))
