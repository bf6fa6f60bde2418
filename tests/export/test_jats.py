from importlib.metadata import distribution

import pytest
from hypothesis import given
from lxml import etree

from tests.export.readers import kept, needs_pandoc, nodes, pandoc, words
from tests.export.samples import OPENING, document, hostile_papers, paper, paragraph, quick

DTD_FILE = "packtools/catalogs/jats-publishing-dtd-1.1/JATS-journalpublishing1.dtd"
DTD = etree.DTD(str(distribution("packtools").locate_file(DTD_FILE)))


def valid(written):
    article = etree.fromstring(written.export("jats"))
    DTD.assertValid(article)
    return article


def test_a_paper_is_valid_and_its_citations_point_at_entries():
    article = valid(paper())
    assert article.xpath("body/sec/sec/title/text()") == ["2.1 Doses"]
    assert article.xpath("string(//p[@id='p0'])") == OPENING
    [cited] = article.xpath("//xref[@ref-type='bibr']")
    assert (cited.text, cited.get("rid")) == ("[1-2]", "b0 b1")
    assert article.xpath("//ref[@id='b0']//surname/text()") == ["Gödel", "van der Berg"]
    assert article.xpath("//thead//th[@colspan=2]/text()") == ["Effect"]
    assert article.xpath("//contrib[2]/xref/@rid") == ["aff0", "aff1"]
    assert article.xpath("back/ack/p/text()") == ["We thank the nurses."]


@pytest.mark.parametrize(
    "titles", [[], [""], ["A", ""], ["", "", "A"]], ids=lambda titles: str(len(titles))
)
def test_a_paper_with_next_to_nothing_is_valid(titles):
    sections = [
        {"title": title, "paragraphs": [paragraph(f"p{n}", f"text {n}")]}
        for n, title in enumerate(titles)
    ]
    article = valid(document(sections=sections, tables=[{"id": "t0"}]))
    assert article.xpath("//p/text()") == [f"text {n}" for n in range(len(titles))]


@needs_pandoc
def test_pandoc_reads_it():
    read = pandoc(paper().export("jats"), "jats")
    assert words(read["meta"]["title"]["c"]) == "Metformin & CO₂"
    headings = [(level, words(text)) for level, _, text in nodes(read["blocks"], "Header") if text]
    assert headings[:3] == [(1, "1 Introduction"), (1, "2 Methods"), (2, "2.1 Doses")]
    [grid] = nodes(read["blocks"], "Table")
    assert "<0.001" in map(words, nodes(grid, "Plain", "Para"))
    titles = nodes(read["meta"]["references"], "MetaString", "Str")
    assert any("BRCA1" in title for title in titles)


@quick
@given(hostile_papers())
def test_hostile_text_stays_text(written):
    article = valid(written)
    assert article.findtext("front//article-title") == kept(written.metadata.title)
    for original in written.paragraphs():
        assert article.xpath(f"string(//p[@id='{original.id}'])") == kept(original.text)
    cells = [cell.text for cell in article.xpath("//td | //th") if cell.text]
    assert cells == [kept(cell.text) for cell in written.tables[0].cells]
    assert article.xpath("//mixed-citation/text()") == [kept(r.raw) for r in written.references]
