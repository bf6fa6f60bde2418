import bibtexparser
import grobid_tei_xml
import pytest
from grobid_client.grobid_client import GrobidClient
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from codex.document import Citation, Document, Paragraph, Reference, Section, Source
from codex.export.grobid import Extras, whole_tei
from tests.pdfs import Page, pdf
from tests.server.samples import TITLE, paper, titled, upload

CITED = "Smith J, Jones K. Cells in the dark. Cell Rep. 2019;12:33-41."
BIBTEX = {"Accept": "application/x-bibtex"}


def ask(server, name, data=None, headers=None, **fields):
    files = upload(data, field="input")
    return server.post(f"/api/{name}", files=files, data=fields, headers=headers)


def tree(reply):
    return etree.fromstring(reply.content)


def test_grobids_own_client_runs_unchanged(server, tmp_path):
    (tmp_path / "good.pdf").write_bytes(paper())
    (tmp_path / "bad.pdf").write_bytes(b"nonsense")
    (tmp_path / "list.txt").write_text(f"{CITED}\n\nLi W. Light. Nature. 2001;4:5.\n")
    client = GrobidClient(grobid_server=server.url)

    def written(service, name, **options):
        client.process(service, str(tmp_path), str(tmp_path / service), n=2, **options)
        return (tmp_path / service / name).read_text("utf-8")

    everything = dict.fromkeys(["tei_coordinates", "segment_sentences", "generate_ids"], True)
    text = written("processFulltextDocument", "good.md", markdown_output=True, **everything)
    assert TITLE in text
    assert "Metformin lowers glucose" in text
    failure = (tmp_path / "processFulltextDocument/bad_500.txt").read_text()
    assert failure == "[BAD_INPUT_DATA] this is not a PDF"
    head = grobid_tei_xml.parse_document_xml(
        written("processHeaderDocument", "good.grobid.tei.xml")
    )
    assert (head.header.title, head.header.authors[0].surname) == (TITLE, "Okafor")
    assert not head.citations
    cited = grobid_tei_xml.parse_citation_list_xml(
        written("processReferences", "good.grobid.tei.xml")
    )
    assert [work.authors[0].surname for work in cited] == ["Smith", "Jones", "Brown"]
    listed = written("processCitationList", "list.grobid.tei.xml")
    assert [w.date for w in grobid_tei_xml.parse_citation_list_xml(listed)] == [
        "2019",
        None,
        "2001",
    ]


def test_it_says_that_it_is_alive(server):
    assert server.get("/api/isalive").text == "true"
    assert server.get("/api/version").json()["version"] == server.get("/health").json()["version"]
    assert server.get("/api/health").json()["pool"]["maxActive"] == 1


def test_extras_come_only_when_asked_for(server):
    plain = tree(ask(server, "processFulltextDocument", consolidateHeader="2"))
    assert not plain.xpath("//*[@coords or starts-with(@type, 'raw_') or local-name() = 's']")
    flags = dict.fromkeys(
        ["includeRawCitations", "includeRawAffiliations", "segmentSentences"], "1"
    )
    full = tree(ask(server, "processFulltextDocument", teiCoordinates=["biblStruct", "s"], **flags))
    assert {etree.QName(node).localname for node in full.xpath("//*[@coords]")} == {"biblStruct"}
    assert full.xpath("string(//*[@type='raw_reference'])").startswith("Smith J. Cells")
    assert "University of Lagos" in full.xpath("string(//*[@type='raw_affiliation'])")
    sentences = {"".join(s.itertext()): len(s) for s in full.iterfind(".//{*}s")}
    assert sentences["Metformin lowers glucose in diabetes [2]."] == 1


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["It grew. ", "Li et al. ", "so ", "[1]", "[1]. ", "Why? "]), min_size=1
    )
)
def test_sentences_keep_all_text_and_each_citation(pieces):
    starts = [len("".join(pieces[:n])) for n, piece in enumerate(pieces) if piece[0] in "[L"]
    text = "".join(pieces).strip()
    citations = [Citation(start=start, end=start + 3, references=[0]) for start in starts]
    document = Document(
        source=Source(name="", sha256=""),
        sections=[
            Section(title="", paragraphs=[Paragraph(id="p0", text=text, citations=citations)])
        ],
        references=[Reference(raw=CITED)],
    )
    root = etree.fromstring(whole_tei(document, Extras(sentences=True)).encode())
    assert " ".join("".join(s.itertext()) for s in root.iterfind(".//{*}s")) == text
    assert len(root.findall(".//{*}s/{*}ref")) == len(citations)


def test_start_and_end_choose_pages(server):
    def heads(**pages):
        return [
            h.text for h in tree(ask(server, "processFulltextDocument", **pages)).iter("{*}head")
        ]

    assert heads(start="-1", end="1") == ["1 Introduction"]
    assert "1 Introduction" not in heads(start="2")
    assert heads(end="500") == ["1 Introduction", "2 Methods"]


def test_bibtex_is_given_to_who_accepts_it(server):
    [head] = bibtexparser.parse_string(
        ask(server, "processHeaderDocument", headers=BIBTEX).text
    ).entries
    assert (head["title"], head["author"][:11]) == (f"{{{TITLE}}}", "Okafor, Ada")
    cited = ask(server, "processReferences", headers=BIBTEX)
    assert cited.headers["content-type"].startswith("application/x-bibtex")
    assert len(bibtexparser.parse_string(cited.text).entries) == 3
    one = server.put("/api/processCitation", data={"citations": CITED}, headers=BIBTEX)
    assert bibtexparser.parse_string(one.text).entries[0]["pages"] == "33--41"


def test_one_citation_is_a_bare_element(server):
    reply = server.post("/api/processCitation", data={"citations": CITED})
    assert reply.text.startswith("<biblStruct>")
    work = grobid_tei_xml.parse_citation_xml(reply.text)
    assert (work.title, work.volume, work.unstructured) == ("Cells in the dark", "12", None)


@pytest.mark.parametrize("name", ["processCitation", "processCitationList"])
def test_citations_have_grobids_status_codes(server, name):
    assert server.post(f"/api/{name}", data={"citations": " "}).status_code == 204
    assert server.post(f"/api/{name}", data={"other": "1"}).status_code == 400


def test_pdfs_have_grobids_status_codes(server):
    assert ask(server, "processReferences", titled("No references")).status_code == 204
    assert server.post("/api/processReferences", files=upload()).status_code == 400
    blank = ask(server, "processFulltextDocument", pdf(Page()))
    assert (blank.status_code, blank.text[:11]) == (500, "[NO_BLOCKS]")


def test_a_citation_keeps_the_letters_that_curl_does_not_escape(server):
    body = "citations=Müller J, Dvo%C5%99ák K. β cells. Cell. 2019;12:33-41.".encode()
    pieces = (body[n : n + 1] for n in range(len(body)))
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    reply = server.post("/api/processCitation", content=pieces, headers=form)
    assert [name.text for name in tree(reply).iter("surname")] == ["Müller", "Dvořák"]
