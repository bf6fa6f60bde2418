import gzip

import pytest

from codex.corpora.jats import read_jats
from codex.corpora.pairs import list_pairs
from codex.errors import InputError, UsageError

REFS = "".join(
    f"""<ref id="r{n}"><label>{n}.</label><mixed-citation><name><surname>Name{n}</surname>
    <given-names>A</given-names></name>. <article-title>Work {n}</article-title>.
    <year>200{n}a</year>;<volume>7</volume>:<fpage>1{n}</fpage>
    <pub-id pub-id-type="doi">10.1/{n}</pub-id></mixed-citation></ref>"""
    for n in range(1, 5)
)
ARTICLE = f"""<set><article><front><article-meta>
<title-group><article-title>On <italic>E. coli</italic></article-title></title-group>
<contrib-group><contrib><name><surname>Roe</surname><given-names>Ann</given-names></name>
<xref rid="a2"/></contrib><contrib contrib-type="editor"><name><surname>Ed</surname></name>
</contrib></contrib-group><aff id="a1"><label>1</label>Here</aff><aff id="a2">There</aff>
<abstract abstract-type="graphical"><p>A picture.</p></abstract>
<abstract><sec><title>Aim</title><p>To see.</p></sec></abstract></article-meta></front>
<body><p>Known [<xref ref-type="bibr" rid="r1">1</xref>–<xref ref-type="bibr" rid="r3">3</xref>]
<fig><label>Figure 1</label><caption><p>Cells.</p></caption></fig> before.</p>
<sec><label>2</label><title>Methods</title><sec><title>Data</title>
<list><list-item><p>One <xref ref-type="bibr" rid="r2">2-4</xref></p></list-item></list>
<table-wrap><table><thead><tr><th rowspan="2">a</th><th>b</th></tr></thead><tr><td>c</td></tr>
</table></table-wrap></sec></sec></body>
<back><ack><title>Thanks</title><p>To all.</p></ack><ref-list>{REFS}</ref-list></back>
<sub-article><body><p>Traduzido.</p></body></sub-article></article></set>"""


@pytest.fixture
def paper(tmp_path):
    path = tmp_path / "a.xml.gz"
    path.write_bytes(gzip.compress(ARTICLE.encode()))
    return read_jats(path)


def test_metadata(paper):
    assert paper.metadata.title == "On E. coli"
    assert paper.metadata.abstract == "Aim To see."
    assert [(a.given, a.family, a.affiliations) for a in paper.metadata.authors] == [
        ("Ann", "Roe", [1])
    ]


def test_sections_leave_out_floats_and_translations(paper):
    assert [(s.title, s.level, s.part) for s in paper.sections] == [
        ("", 1, "body"),
        ("2 Methods", 1, "body"),
        ("Data", 2, "body"),
        ("Thanks", 1, "back"),
    ]
    assert [p.text for p in paper.paragraphs()] == ["Known [1–3] before.", "One 2-4", "To all."]


def test_ranges_cite_what_lies_between(paper):
    cited = [
        (p.text[c.start : c.end], c.references) for p in paper.paragraphs() for c in p.citations
    ]
    assert cited == [("1–3", [0, 1, 2]), ("2-4", [1, 2, 3])]


def test_cells_step_around_spans(paper):
    cells = [(c.text, c.row, c.col, c.header) for c in paper.tables[0].cells]
    assert cells == [("a", 0, 0, True), ("b", 0, 1, True), ("c", 1, 1, False)]


def test_reference_fields(paper):
    entry = paper.references[1]
    assert entry.raw == "Name2 A. Work 2. 2002a; 7: 12"
    assert (entry.label, entry.year, entry.first_page, entry.doi) == ("2", 2002, "12", "10.1/2")


@pytest.mark.parametrize("content", [b"", b"plain words", b"<html><p/></html>"])
def test_other_files_are_refused(tmp_path, content):
    (tmp_path / "a.xml").write_bytes(content)
    with pytest.raises(InputError, match=r"a\.xml"):
        read_jats(tmp_path / "a.xml")


def test_only_free_training_articles_are_shippable(tmp_path):
    rows = ["a\ttrain\tCC-BY-4.0", "b\ttrain\tCC-BY-NC-4.0", "c\tdev\tCC0"]
    (tmp_path / "index.tsv").write_text("\n".join(["id\tsplit\tlicence", *rows]))
    for name in (
        "a.pdf",
        "a.xml",
        "b.pdf",
        "b.xml.gz",
        "c.pdf",
        "c.xml",
        "d.pdf",
        "d.xml",
        "e.pdf",
    ):
        (tmp_path / name).touch()
    shippable = {pair.id: pair.shippable for pair in list_pairs(tmp_path)}
    assert shippable == {"a": True, "b": False, "c": False, "d": False}
    assert [pair.id for pair in list_pairs(tmp_path, "dev")] == ["c"]
    with pytest.raises(UsageError, match="split test"):
        list_pairs(tmp_path, "test")
