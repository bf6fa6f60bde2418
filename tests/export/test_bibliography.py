import json
from itertools import accumulate

import bibtexparser
import pytest
import rispy
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.export.readers import needs_pandoc, one_line, pandoc
from tests.export.samples import document, hostile_papers, hostile_text, paper, quick

FIRST = {
    "id": "godel2019brca",
    "type": "article-journal",
    "container-title": "Cell",
    "issued": {"date-parts": [[2019]]},
    "volume": "12",
    "issue": "3",
    "page": "33-41",
    "DOI": "10.1000/a_b<1>",
}


def bibtex_entries(written):
    library = bibtexparser.parse_string(written.export("bibtex").decode())
    assert not library.failed_blocks
    return library.entries


@needs_pandoc
def test_pandoc_reads_the_same_from_bibtex_and_csl():
    for name, dialect in (("bibtex", "bibtex"), ("csl", "csljson")):
        first, second = pandoc(paper().export(name), dialect, "csljson")
        assert FIRST.items() <= first.items()
        assert first["title"] == "BRCA1 at 50% & more"
        assert first["author"][0] == {"family": "Gödel", "given": "K."}
        assert second["note"] == paper().references[1].raw


def test_bibtexparser_reads_the_fields():
    first, second = bibtex_entries(paper())
    assert (first.entry_type, second.entry_type) == ("article", "misc")
    assert first["author"] == "Gödel, K. and van der Berg, A. B."
    assert (first["title"], first["pages"]) == (r"{BRCA1 at 50\% \& more}", "33--41")


def test_rispy_reads_the_fields():
    first, second = rispy.loads(paper().export("ris").decode())
    assert first["authors"] == ["Gödel, K.", "van der Berg, A. B."]
    assert (first["title"], first["secondary_title"]) == ("BRCA1 at 50% & more", "Cell")
    assert (first["year"], first["start_page"], first["doi"]) == ("2019", "33", "10.1000/a_b<1>")
    assert second["notes"] == [paper().references[1].raw]


def test_keys_are_unique():
    twin = {"raw": "", "authors": [{"family": "Lø"}], "year": 2020}
    looks_numbered = {"raw": "", "authors": [{"family": "Ref"}], "year": 4}
    unspellable = {"raw": "", "authors": [{"family": "李"}]}
    written = document(references=[twin, twin, looks_numbered, unspellable])
    assert [e.key for e in bibtex_entries(written)] == ["lo2020", "lo2020-2", "ref4", "ref4-2"]


@quick
@given(hostile_papers())
def test_hostile_text_cannot_add_an_entry_or_a_field(written):
    reference = written.references[0]
    first, _ = bibtex_entries(written)
    known = {"author", "title", "journal", "volume", "number", "pages", "doi"}
    assert set(first.fields_dict) <= known
    first, _ = rispy.loads(written.export("ris").decode())
    assert first.get("title", "") == one_line(reference.title)
    first, _ = json.loads(written.export("csl"))
    assert first["title"] == reference.title


@needs_pandoc
@settings(quick, max_examples=10)
@given(st.lists(hostile_text.filter(one_line), min_size=60, max_size=60))
def test_special_characters_survive_bibtex(texts):
    references = [{"raw": "", "title": text, "authors": [{"family": text}]} for text in texts]
    read = pandoc(document(references=references).export("bibtex"), "bibtex", "csljson")
    expected = [straight(one_line(text)) for text in texts]
    assert [straight(item["title"]) for item in read] == expected
    assert [straight(item["author"][0]["literal"]) for item in read] == expected


def straight(text):
    """LaTeX sets quotation marks curly, and so does pandoc."""
    return text.translate(str.maketrans("`‘’“”", "'''\"\""))


@pytest.mark.parametrize("title", ["a {b", "a} b", "}{", "{{a}", "the {111} face"])
def test_braces_balance_as_bibtex_itself_counts_them(title):
    entry = document(references=[{"raw": "", "title": title}]).export("bibtex").decode().strip()
    depths = list(accumulate(1 if c == "{" else -1 for c in entry if c in "{}"))
    assert depths.index(0) == len(depths) - 1


@pytest.mark.parametrize(
    ("raw", "authors"),
    [
        ("Lee A, et al. Reply. 2001.", "Lee, A. and others"),
        ("Lee A. Reply. In: Chen W et al., editors. 2001.", "Lee, A."),
    ],
)
def test_bibtex_says_when_the_authors_are_cut_short(raw, authors):
    reference = {"raw": raw, "title": "Reply", "authors": [{"family": "Lee", "given": "A"}]}
    [entry] = bibtex_entries(document(references=[reference]))
    assert entry["author"] == authors
