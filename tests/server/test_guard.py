import re

import httpx
import pytest
from grobid_client.grobid_client import GrobidClient
from prometheus_client.parser import text_string_to_metric_families

from codex.errors import UsageError
from codex.pipeline.options import Options
from codex.server import extraction
from codex.server.settings import Settings
from tests.server.samples import paper, refusal, upload
from tests.server.serving import serving

TOKEN = "a-long-random-text"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
OTHER_SITE = {"Origin": "https://other.example"}
LIGHT = Options(structure_only=True)


@pytest.fixture(scope="module")
def locked():
    with serving(token=TOKEN, max_upload=0.05, options=LIGHT) as client:
        yield client


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "localhost.example"])
def test_any_address_but_loopback_needs_a_token(host):
    with pytest.raises(UsageError, match="needs a token"):
        Settings(host=host)
    assert TOKEN not in repr(Settings(host=host, token=TOKEN))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:8070"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"Host": "other.example", "Sec-Fetch-Site": "same-origin"}, 403),
        ({"Host": "[broken"}, 403),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        (OTHER_SITE, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
    ],
)
def test_other_sites_cannot_use_the_server(server, headers, status):
    reply = server.get("/v1/formats", headers=headers)
    assert reply.status_code == status
    assert "access-control-allow-origin" not in reply.headers
    assert "default-src 'none'" in reply.headers["content-security-policy"]


def test_other_sites_may_link_to_pages_and_reconcile(server):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert server.get("/docs", headers=link).status_code == 200
    assert server.post("/v1/extract", files=upload(), headers=OTHER_SITE).status_code == 403
    for method, status in (("GET", 200), ("OPTIONS", 204)):
        reply = server.request(method, "/reconcile", headers=OTHER_SITE)
        assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (status, "*")


def test_every_route_but_the_probes_needs_the_token(locked):
    paths = locked.get("/openapi.json", headers=BEARER).json()["paths"]
    answered = {
        path
        for path, methods in paths.items()
        for method in methods
        if locked.request(method, re.sub("{.*?}", "1", path)).status_code != 401
    }
    assert answered == {"/health", "/api/isalive"}


@pytest.mark.parametrize(
    "offered", ["Bearer", f"Bearer {TOKEN}x", TOKEN, "Basic ?", b"Bearer \xe9"]
)
def test_a_wrong_token_is_refused(locked, offered):
    assert refusal(locked.get("/v1/formats", headers={"Authorization": offered})) == (401, "token")


def test_grobids_client_brings_the_token_in_its_url(locked):
    client = GrobidClient(grobid_server=locked.url.replace("//", f"//codex:{TOKEN}@"))
    assert client.process_pdf("processHeaderDocument", paper())[1] == 200


def test_a_browser_signs_in_and_never_holds_the_token(locked):
    with httpx.Client(base_url=locked.url, follow_redirects=True, trust_env=False) as browser:
        form = browser.get("/docs", headers={"Accept": "text/html"}).url
        assert form.path == "/signin"
        assert browser.post(form, data={"token": "guess"}).status_code == 403
        assert browser.get("/v1/formats").status_code == 401
        arrival = browser.post(form, data={"token": TOKEN})
        assert arrival.url.path == "/docs"
        cookie = arrival.history[0].headers["set-cookie"]
        assert "HttpOnly" in cookie
        assert TOKEN not in cookie
        assert browser.get("/v1/formats").status_code == 200
        assert browser.get("/v1/formats", headers=OTHER_SITE).status_code == 403


def test_signing_in_leads_to_no_other_site(locked):
    with httpx.Client(base_url=locked.url, trust_env=False) as browser:
        reply = browser.post("/signin?next=//other.example", data={"token": TOKEN})
    assert reply.headers["location"] == "/"


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("GET /v1/extract", 405),
        ("GET /api/processFulltextDocument", 405),
        ("POST /api/processDate", 404),
        ("GET /v1/nothing", 404),
        ("HEAD /health", 200),
        ("GET /", 200),
    ],
)
def test_a_wrong_method_is_told_from_a_wrong_path(server, line, status):
    assert server.request(*line.split()).status_code == status


def test_reconciliation_can_be_left_open():
    with serving(token=TOKEN, public_reconcile=True, options=LIGHT) as client:
        assert client.get("/reconcile").status_code == 200
        assert client.get("/v1/graphs").status_code == 401


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/extract", {"files": upload(b"x" * 8_000_000)}),
        ("/v1/enrich", {"json": {"text": "x" * 60_000}}),
        ("/api/processCitation", {"data": {"citations": "x" * 60_000}}),
    ],
    ids=["upload", "json", "form"],
)
def test_a_body_past_the_limit_is_refused(locked, path, body, chunked):
    request = httpx.Request("POST", locked.url, **body)
    content = iter([request.read()]) if chunked else request.read()
    headers = BEARER | {"Content-Type": request.headers["Content-Type"]}
    reply = locked.post(path, content=content, headers=headers)
    assert refusal(reply) == (413, "too-large")
    assert "0.05 MB" in reply.text


def test_metrics_count_by_route_and_hold_nothing_of_a_clients(locked):
    for number in range(3):
        locked.get(f"/v1/jobs/secret{number}?token={TOKEN}", headers=BEARER)
        locked.request("PROPFIND", f"/secret{number}", headers=BEARER)
    text = locked.get("/metrics", headers=BEARER).text
    values = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert values["codex_requests_total", "GET", "/v1/jobs/{id}", "404"] == 3
    assert values["codex_workers",] == 1
    assert not re.search(f"secret|PROPFIND|{TOKEN}", text)


def test_a_fault_of_the_servers_own_is_one_line_and_is_logged(server, monkeypatch, caplog):
    monkeypatch.setattr(extraction, "FORMATS", None)
    reply = server.get("/v1/formats")
    assert refusal(reply) == (500, "fault")
    assert "Traceback" not in reply.text
    assert "Traceback" in caplog.text


def test_the_docs_load_only_files_of_the_server(server):
    addresses = re.findall(r'(?:src|href)="(?!data:)(.*?)"', server.get("/docs").text)
    assert [(url[0], server.get(url).status_code) for url in addresses] == [("/", 200)] * 3


def test_the_docs_upload_form_has_no_field_that_would_get_a_dummy_value(server):
    described = server.get("/openapi.json").json()
    assert list(described["components"]["schemas"]["Upload"]["properties"]) == ["file", "password"]
    upload_form = described["paths"]["/v1/extract"]["post"]["requestBody"]
    assert list(upload_form["content"]) == ["multipart/form-data"]
