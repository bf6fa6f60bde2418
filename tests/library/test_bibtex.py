import base64
import plistlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.errors import InputError
from codex.export.bibliography import latex
from codex.library.sources import read_entries, source_at
from codex.library.sources.latex import decode
from tests.library.shelf import entries_in

EXPORT = r"""
% Encoding: UTF-8
@String{cell = "Cell"}
@Article{müller2019,
  Author = {M{\"u}ller, J. and Jan van der Berg and {World Health Organization} and others},
  title = {{The} \textit{E. coli} CO$_2$ of 5% &
           $\alpha$-waves},
  journal = cell # " Reports",
  date = {2019-03-01}, volume = 12, number = "3", pages = {33--41},
  doi = {https://doi.org/10.1000/a\_b},
  keywords = {Diabetes, Type 2; zinc}, groups = {Thesis, To read},
  mendeley-groups = {Lab/Reviews}, note = {Mine},
}
"""


def read(tmp_path, text, **options):
    path = tmp_path / "refs.bib"
    path.write_text(text, **{"encoding": "utf-8"} | options)
    return entries_in(path)


@pytest.mark.parametrize(
    "saved", [{}, {"encoding": "utf-8-sig", "newline": "\r\n"}, {"encoding": "utf-16"}]
)
def test_an_entry(tmp_path, saved):
    (entry,) = read(tmp_path, EXPORT, **saved)
    assert entry.metadata == {
        "title": "The E. coli CO₂ of 5% & α-waves",
        "journal": "Cell Reports",
        "volume": "12",
        "issue": "3",
        "authors": [
            {"given": "J.", "family": "Müller"},
            {"given": "Jan", "family": "van der Berg"},
            {"given": None, "family": "World Health Organization"},
        ],
        "year": 2019,
        "doi": "10.1000/a_b",
        "first_page": "33",
        "last_page": "41",
    }
    assert (entry.citation_key, entry.kind, entry.fields["note"]) == (
        "müller2019",
        "article",
        "Mine",
    )
    assert entry.tags == ["Diabetes, Type 2", "zinc"]
    assert entry.collections == ["Lab/Reviews", "Thesis", "To read"]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (r"Fran\c{c}ois \v Simek Mart\'{\i}n Stra\ss e {\o}", "François Šimek Martín Straße ø"),
        (r"\href{http://a}{site} \url{b_c} \emph{\bf x}", "site b_c x"),
        (r"from $5 to $10, ~20\% or J.~Doe", "from $5 to $10, ~20% or J. Doe"),
        (r"$10^{-3}$ and H\textsubscript{2}O {\textless} 1", "10⁻³ and H₂O < 1"),
        (r"p{\textless}0.05 \& $\geq$ 2 \frac \sqrt", "p<0.05 & ≥ 2 "),
    ],
)
def test_latex(written, text):
    assert decode(written) == text


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(r"aZé1&%$#_{}\~^`'-<"))
def test_what_is_exported_reads_back(text):
    assert decode(latex(text)) == text


@pytest.mark.parametrize(
    ("field", "name"),
    [
        ("Full Text PDF:files/a.pdf:application/pdf;Snapshot:files/b.html:text/html", "a.pdf"),
        ("a.pdf:files/a.pdf:application/pdf", "a.pdf"),
        (r"PDF:C\:\\Users\\me\\files\\a.pdf:application/pdf", "a.pdf"),
        ("HERE/files/a.pdf;HERE/files/page.html", "a.pdf"),
        (r"C:\Users\me\files\a.pdf", "a.pdf"),
        (r":files/a\;b\: c.pdf:PDF", "a;b: c.pdf"),
        (r":files/a.pdf:PDF:https\://example.org/x.pdf;:https\://example.org/y.pdf:PDF", "a.pdf"),
        (r":C$\backslash$:/Users/me/files/a.pdf:pdf", "a.pdf"),
        (r":RELATIVE/files/M{\"{u}}ller{\_}1.pdf:pdf", "Müller_1.pdf"),
        ("files/Müller.PDF", "Mu\u0308ller.PDF"),
        (":files/a.epub:EPUB, :files/a, b.pdf:PDF", "a, b.pdf"),
        ("file://HERE/files/a%20b.pdf", "a b.pdf"),
        ("files/50%_~a--b.pdf", "50%_~a--b.pdf"),
    ],
)
def test_attached_files_as_each_program_writes_them(shelf, field, name):
    path = shelf.home / "files" / name
    path.parent.mkdir()
    path.touch()
    here = shelf.home.as_posix()
    field = field.replace("HERE", here).replace("RELATIVE", here[1:])
    (entry,) = read(shelf.home, f"@article{{k, file = {{{field}}}}}")
    assert [file.samefile(path) for file in entry.files] == [True]


def test_jabrefs_folder_bibdesk_and_endnote(shelf):
    paths = [shelf.put(name, "") for name in ("pdfs/a.pdf", "b.pdf", "My.Data/PDF/12/c.pdf")]
    saved = plistlib.dumps({"relativePath": "b.pdf"}, fmt=plistlib.FMT_BINARY)
    text = f"""
        @article{{a, file = {{:a.pdf:PDF}}}}
        @article{{b, bdsk-file-1 = {{{base64.b64encode(saved).decode()}}}, bdsk-file-2 = {{?}}}}
        @article{{
            title = {{No key}}, url = {{internal-pdf://12/c.pdf}}}}
        @Comment{{jabref-meta: fileDirectory-me-laptop:pdfs;}}
    """
    assert [entry.files for entry in read(shelf.folder, text)] == [[path] for path in paths]


def test_a_common_file_name_is_not_guessed_at(shelf):
    shelf.put("fulltext.pdf", "")
    (entry,) = read(shelf.folder, "@article{a, file = {/gone/12/fulltext.pdf}}")
    assert not entry.files[0].exists()


def test_crossref(tmp_path):
    text = "@inproceedings{a, crossref={P}} @proceedings{p, title={All}, year=2001}"
    assert read(tmp_path, text)[0].metadata == {"year": 2001, "journal": "All"}


def test_a_broken_entry_costs_only_itself(tmp_path):
    path, faults = tmp_path / "refs.bib", []
    path.write_text("@misc{a, year=1901, year=1902}\n@misc{b, title={open}\n@misc{a, year=1903}")
    entries = read_entries(source_at(path), faults.append)
    assert [entry.metadata["year"] for entry in entries] == [1901, 1903]
    assert [fault.cause for fault in faults] == ["the entry at line 2 cannot be read"]


def test_a_missing_comma_is_reported_and_not_read_as_text(tmp_path):
    with pytest.raises(InputError, match="line 2 cannot be read"):
        read(tmp_path, "@misc{a, year=1901}\n@misc{b, title={One} journal={Two}}")


def test_comments_and_unbreakable_spaces_in_an_entry(tmp_path):
    text = """@misc{a,  % to read
        title = {Kept},
        % journal = {Dropped},
        author = {Roe,\xa0A.\xa0and\xa0Poe,\xa0B.}  % both
    }"""
    metadata = read(tmp_path, text)[0].metadata
    assert [author["family"] for author in metadata.pop("authors")] == ["Roe", "Poe"]
    assert metadata == {"title": "Kept"}


def test_what_is_not_bibtex_is_refused(tmp_path):
    with pytest.raises(InputError, match="no BibTeX entry"):
        read(tmp_path, "<html>Please sign in</html>")
    with pytest.raises(InputError, match="line 4 is not UTF-8"):
        read(tmp_path, EXPORT, encoding="latin-1")
