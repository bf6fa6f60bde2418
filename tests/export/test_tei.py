import pytest
from grobid_tei_xml import parse_document_xml
from hypothesis import given
from lxml import etree

from tests.export.readers import kept
from tests.export.samples import OPENING, hostile_papers, paper, quick

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:grobid_tei_xml")


def select(written, path):
    namespaces = {"t": "http://www.tei-c.org/ns/1.0"}
    return etree.fromstring(written.export("tei")).xpath(path, namespaces=namespaces)


def test_a_reader_of_grobid_finds_header_body_and_references():
    read = parse_document_xml(paper().export("tei"))
    header, cited = read.header, read.citations[0]
    assert (header.title, header.journal) == ("Metformin & CO₂", "Tests")
    assert (header.doi, header.date, header.pages) == ("10.1000/test.1", "2024", "10-12")
    assert [author.full_name for author in header.authors] == ["Zoë Müller", "Li Wei"]
    assert header.authors[0].affiliation.institution == "University of Graz"
    assert read.abstract == "We gave metformin."
    assert "metformin causes lactic acidosis" in read.body
    assert "We thank the nurses." in read.acknowledgement
    assert (cited.title, cited.journal, cited.date) == ("BRCA1 at 50% & more", "Cell", "2019")
    assert (cited.volume, cited.issue, cited.pages) == ("12", "3", "33-41")
    assert read.citations[1].unstructured == paper().references[1].raw


def test_citations_point_at_entries():
    assert select(paper(), "//t:ref[@type='bibr']/@target") == ["#b0", "#b1"]
    assert select(paper(), "//t:listBibl/t:biblStruct/@xml:id") == ["b0", "b1"]
    assert select(paper(), "string(//t:p[@xml:id='p0'])") == OPENING


def test_coordinates_are_page_corner_width_and_height():
    assert select(paper(), "//t:figure[@xml:id='f0']/@coords") == ["2,72.00,100.00,228.00,60.00"]


@quick
@given(hostile_papers())
def test_hostile_text_stays_text(written):
    read = parse_document_xml(written.export("tei"))
    assert read.header.title == kept(written.metadata.title)
    assert read.header.authors[0].surname == kept(written.metadata.authors[0].family)
    assert [c.unstructured for c in read.citations] == [kept(r.raw) for r in written.references]
    paragraphs = ["".join(p.itertext()) for p in select(written, "//t:p[@xml:id]")]
    assert paragraphs == [kept(p.text) for p in written.paragraphs()]
    assert select(written, "//t:cell/text()") == [kept(c.text) for c in written.tables[0].cells]
