import io
import json
import shutil
import zipfile

import html5lib
import pytest
from lxml import etree
from reportlab.lib.pdfencrypt import StandardEncryption

import codex
from codex.export import FORMATS, Original
from codex.resources import home, shipped
from tests.article.papers import first_page
from tests.pdfs import Page, pdf
from tests.server.samples import MARKUP, TITLE, paper, refusal, titled, upload


@pytest.fixture(scope="module")
def extracted(server):
    return server.post("/v1/extract", files=upload()).content


def test_the_answer_is_the_librarys_own_to_the_byte(server):
    file = io.BytesIO(paper())
    file.name = "paper.pdf"
    expected = FORMATS["json"].stream(codex.extract(file, structure_only=True))
    reply = server.post("/v1/extract?structure_only=1", files=upload())
    assert reply.content == expected
    assert reply.headers["content-type"] == "application/json"


def test_entities_come_linked(extracted):
    links = {e["text"]: e["link"]["id"] for e in json.loads(extracted)["entities"] if e["link"]}
    assert links["Aspirin"].endswith("D001241")


@pytest.mark.parametrize("name", FORMATS)
def test_a_document_converts_to_every_format(server, extracted, name):
    files = {"document": ("blob", extracted), **upload()}
    reply = server.post("/v1/convert", files=files, data={"to": name})
    assert reply.content == FORMATS[name].stream(codex.load(extracted), Original(paper()))
    assert reply.headers["content-disposition"].endswith(f"''paper{FORMATS[name].ending}")
    assert reply.headers["content-type"] != "application/octet-stream"


def test_converting_refuses_another_pdf_and_other_json(server, extracted):
    other = {"document": ("d.json", extracted), **upload(titled("Another"))}
    assert "is not the file that was extracted" in server.post("/v1/convert", files=other).text
    assert refusal(server.post("/v1/convert", files={"document": b"[1]"})) == (422, "bad-input")


def test_fields_count_in_the_form_and_in_the_query(server):
    reply = server.post(
        "/v1/extract?to=md", files=upload(), data={"pages": "1", "kg": "", "to": ""}
    )
    assert reply.text.startswith(f"# {TITLE}")
    assert "Methods" not in reply.text


def test_a_zip_has_the_files_and_no_path_of_the_clients(server):
    files = upload(b"Town,People\nSalem,7\n", "..\\..\\tmp/städte.csv")
    reply = server.post("/v1/link?to=csv&zip=1", files=files)
    assert zipfile.ZipFile(io.BytesIO(reply.content)).namelist() == ["städte.t0.csv"]
    assert reply.headers["content-disposition"] == (
        "attachment; filename=st%C3%A4dte.zip; filename*=UTF-8''st%C3%A4dte.zip"
    )


@pytest.mark.parametrize(
    ("data", "code", "cause"),
    [
        (b"", "bad-input", "the file is empty"),
        (b"<html>Sign in</html>", "bad-input", "this is a web page"),
        (paper()[:900], "bad-input", "cut short"),
        (pdf(Page()), "no-text", "no text"),
    ],
    ids=["empty", "page", "cut", "blank"],
)
def test_a_bad_pdf_gets_its_cause(server, data, code, cause):
    reply = server.post("/v1/extract", files=upload(data))
    assert refusal(reply) == (422, code)
    assert cause in reply.json()["detail"]


def test_a_password_is_asked_for_as_a_field(server):
    locked = upload(pdf(first_page(), encrypt=StandardEncryption("sesame")))
    assert server.post("/v1/extract", files=locked).json() == {
        "code": "password",
        "detail": "the PDF needs a password; give it with the field password",
    }
    opened = server.post("/v1/extract", files=locked, data={"password": "sesame"})
    assert opened.json()["metadata"]["title"] == TITLE


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"to": "docx"}, "there is no format 'docx'"),
        ({"format": "md"}, "there is no field named 'format'; choose from"),
        ({"pages": "0"}, "no choice of pages"),
        ({"domain": "art"}, "domain"),
        ({"model": str(shipped("models", "entities-general.npz"))}, "there is no model named"),
        ({"kg": "../builtin"}, "there is no graph named"),
        ({"kg": "wikidata"}, "there is no graph named"),
        ({"gazetteer": "names.txt"}, "there is no field named"),
    ],
)
def test_a_wrong_field_is_named_and_none_takes_a_path(server, fields, cause):
    for reply in (
        server.post("/v1/extract", files=upload(), data=fields),
        server.post("/v1/extract", files=upload(), params=fields),
    ):
        assert refusal(reply) == (400, "usage")
        assert cause in reply.json()["detail"]


@pytest.mark.parametrize(
    ("line", "body"),
    [
        ("POST /v1/enrich?format=md", {"text": "Aspirin"}),
        ("POST /v1/enrich", {"text": "Aspirin", "format": "md"}),
        ("POST /v1/disambiguate?format=md", {"mention": "Aspirin"}),
        ("GET /v1/graphs/search?q=a&format=md", None),
        ("GET /v1/library/search?format=md", None),
        ("GET /v1/jobs/1/result?format=md", None),
        ("DELETE /v1/feedback?mention=a&format=md", None),
    ],
)
def test_no_endpoint_passes_over_an_unknown_field(server, line, body):
    reply = server.request(*line.split(), json=body)
    assert refusal(reply) == (400, "usage")
    assert "'format'" in reply.text


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("extract", {}, "the field file is missing"),
        ("extract", {"data": {"file": "paper.pdf"}}, "file must be an upload"),
        ("extract", {"files": [("file", b"a"), ("file", b"b")]}, "'file' is given 2 times"),
        ("jobs", {"files": upload(), "data": {"to": ["md", "tei"]}}, "'to' is given 2 times"),
        ("link?to=md", {"files": upload(), "data": {"to": "csv"}}, "'to' is given 2 times"),
        (
            "enrich",
            {"content": '{"text":', "headers": {"Content-Type": "application/json"}},
            "the JSON is broken at character 8",
        ),
    ],
)
def test_a_misshapen_request_is_told_what_is_wrong(server, path, body, cause):
    reply = server.post(f"/v1/{path}", **body)
    assert refusal(reply) == (400, "usage")
    assert reply.json()["detail"].partition(";")[0] == cause


def test_text_is_enriched_with_true_offsets(server):
    reply = server.post("/v1/enrich", json={"text": "𝛼 test\n😀 Aspirin eases headache."})
    found = [(e["text"], e["passage"], e["start"]) for e in reply.json()["entities"]]
    assert found == [("Aspirin", "p1", 2), ("headache", "p1", 16)]
    assert refusal(server.post("/v1/enrich", json={"text": " "})) == (422, "bad-input")
    assert "Content-Type: application/json" in server.post("/v1/enrich", data={"text": "a"}).text
    half = {"content": rb'{"text": "\ud83d"}', "headers": {"content-type": "application/json"}}
    assert refusal(server.post("/v1/enrich", **half)) == (400, "usage")


def test_a_model_in_the_users_folder_is_chosen_by_name(server):
    (home() / "models").mkdir(exist_ok=True)
    copy = shutil.copy(shipped("models", "entities-general.npz"), home() / "models/people.npz")
    assert {"name": "people", "default": False} in server.get("/v1/models").json()
    asked = {"text": "Angela Merkel took aspirin in Berlin.", "model": ["people"]}
    found = [entity["text"] for entity in server.post("/v1/enrich", json=asked).json()["entities"]]
    copy.unlink()
    assert found == ["Angela Merkel", "Berlin"]


def test_a_title_of_markup_stays_text(server):
    files = upload(titled(MARKUP), "<b>.pdf")
    saved = server.post("/v1/extract", files=files)
    assert saved.json()["metadata"]["title"] == MARKUP
    tei = server.post("/api/processHeaderDocument", files={"input": files["file"]})
    assert etree.fromstring(tei.content).findtext(".//{*}titleStmt/{*}title") == MARKUP
    report = server.post("/v1/convert?to=html", files={"document": saved.content})
    assert report.headers["content-disposition"].startswith("attachment")
    page = html5lib.parse(report.text, namespaceHTMLElements=False)
    assert "".join(page.find(".//h1").itertext()) == MARKUP
