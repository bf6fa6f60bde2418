"""Against a server of the test's own, whose replies have the shape of Wikidata's."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from codex.cli import kg
from codex.errors import CodexError
from codex.kg import web
from codex.kg.catalog import graph_names, open_graph
from codex.kg.wikidata import nodes_for
from codex.linking.settings import Linking
from codex.pipeline.links import link_file

LABELS = {"Q1": "Zorbton", "Q2": "Quilby", "Q9": "town"} | {f"Q{n}": "Many" for n in range(10, 130)}
OBO = b"[Term]\nid: CL:1\nname: zorb cell\n"


def entity(id):
    if id not in LABELS:
        return {"id": id, "missing": ""}
    value = {"type": "wikibase-entityid", "value": {"entity-type": "item", "numeric-id": 9}}
    return {
        "type": "item",
        "id": id,
        "labels": {"en": {"language": "en", "value": LABELS[id]}},
        "claims": {"P31": [{"rank": "normal", "mainsnak": {"datavalue": value}}]},
    }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.server.seen.append((query, self.headers["User-Agent"]))
        if self.server.troubles:
            status, headers, body = self.server.troubles.pop(0)
        else:
            status, headers, body = 200, {}, self.reply(query)
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def reply(self, query):
        if not query:
            return OBO
        if query["action"] == "wbgetentities":
            reply = {"entities": {id: entity(id) for id in query["ids"].split("|")}}
        else:
            ids = [id for id, label in LABELS.items() if label == query["search"]]
            reply = {"search": [{"id": id} for id in (*ids, "Q404")]}
        return json.dumps(reply).encode()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.troubles, server.waits = [], [], []
        for name in ("CODEX_SCI_WIKIDATA_API", "CODEX_SCI_OBO_LIBRARY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("CODEX_SCI_HOME", str(tmp_path))
        monkeypatch.setattr(web, "sleep", server.waits.append)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_table_is_linked_live_and_then_from_the_cache(server, tmp_path):
    (tmp_path / "t.csv").write_text("Town,People\nZorbton,10\nQuilby,20\n")
    for _ in range(2):
        [table] = link_file(tmp_path / "t.csv", ["wikidata"], Linking()).tables
        assert [cell.link.id[-2:] for cell in table.cells if cell.link] == ["Q1", "Q2"]
        assert table.columns[0].type.label == "town"
        assert len(server.seen) == 4
    assert all(q["maxlag"] == "5" and agent.startswith("codex-sci/") for q, agent in server.seen)


def test_entities_are_asked_for_fifty_at_a_time(server):
    assert len(list(nodes_for(["Many"]))) == 121
    assert [len(query["ids"].split("|")) for query, _ in server.seen[1:]] == [50, 50, 21, 1]


def test_it_waits_as_long_as_it_is_asked_to(server):
    lagging = json.dumps({"error": {"code": "maxlag", "info": "Waiting"}}).encode()
    server.troubles += [(429, {"Retry-After": 7}, b""), (503, {}, b""), (200, {}, lagging)]
    assert next(nodes_for(["Zorbton"])).label == "Zorbton"
    assert server.waits == [7, 10, 5]


@pytest.mark.parametrize(
    ("troubles", "message"),
    [
        ([(503, {}, b"")] * 5, "answers 503"),
        ([(200, {}, b'{"error": {"code": "no-such-entity", "info": "Invalid"}}')], "Invalid"),
        ([(200, {}, b"<html>")], "does not answer in JSON"),
    ],
)
def test_it_gives_up_in_one_line(server, troubles, message):
    server.troubles += troubles
    with pytest.raises(CodexError, match=message):
        list(nodes_for(["Zorbton"]))


def test_download_imports_only_a_whole_file(server):
    server.troubles.append((200, {"Content-Length": 1000}, OBO))
    with pytest.raises(CodexError, match="cut short"):
        kg.download("cl")
    assert graph_names() == ["builtin"]
    kg.download("cl")
    assert open_graph("cl").senses("zorb cell")
