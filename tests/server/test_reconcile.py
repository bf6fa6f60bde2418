import json

import html5lib
import pytest

from tests.server.samples import MARKUP, refusal


@pytest.fixture
def ask(server, world):
    """The identifiers that a query finds, and the one that is a match."""

    def ask(text, **fields):
        batch = json.dumps({"q0": {"query": text, **fields}})
        found = server.post(f"/reconcile/{world}", data={"queries": batch}).json()["q0"]["result"]
        return [each["id"] for each in found], next((c["id"] for c in found if c["match"]), None)

    return ask


def test_the_manifest_leads_to_services_that_answer(server, world):
    manifest = server.get(f"/reconcile/{world}").json()
    assert manifest["versions"] == ["0.2"]
    assert manifest["defaultTypes"][0] == {"id": "c:town", "name": "town"}

    def suggested(what, prefix):
        url = "".join(manifest["suggest"][what].values())
        return [each["id"] for each in server.get(url, params={"prefix": prefix}).json()["result"]]

    assert suggested("entity", "Corv") == ["x:Corvallis,_Oregon"]
    assert suggested("type", "la") == ["c:lake"]
    assert suggested("property", "sta") == ["p:state"]
    proposed = server.get("".join(manifest["extend"]["propose_properties"].values())).json()
    assert {"id": "p:year", "name": "year"} in proposed["properties"]
    assert "Oregon" in server.get(manifest["preview"]["url"].replace("{{id}}", "x:Oregon")).text


def test_the_graphs_main_types_are_suggested_first(server):
    for prefix, name in (("dis", "Disease"), ("Location", "Location")):
        found = server.get("/reconcile/builtin/suggest/type", params={"prefix": prefix}).json()
        assert found["result"][0]["name"] == name


def test_the_plain_address_is_the_servers_graph_by_get_and_post(server):
    batch = {"queries": json.dumps({"a": {"query": "aspirin", "limit": 1}, "b": {"query": "?"}})}
    found = server.get("/reconcile", params=batch).json()
    assert found == server.post("/reconcile", data=batch).json()
    [best] = found["a"]["result"]
    assert (best["name"], best["score"], best["match"]) == ("Aspirin", 100, True)
    assert found["b"] == {"result": []}


def test_only_a_name_that_is_one_entitys_alone_is_a_match(ask):
    assert ask("Dayton")[1] == "x:Dayton,_Ohio"
    assert ask("x:Lake_Erie") == (["x:Lake_Erie"], "x:Lake_Erie")
    assert ask("Corvalis", limit=1) == (["x:Corvallis,_Oregon"], None)
    found, match = ask("Salem")
    assert (set(found[:2]), match) == ({"x:Salem,_Ohio", "x:Salem,_Oregon"}, None)


def test_types_narrow_the_candidates(ask):
    assert ask("Michigan", type="c:lake", type_strict="should")[0] == ["x:Lake_Michigan"]
    assert ask("Michigan", type="c:place")[1] == "x:Michigan"
    assert ask("Michigan", type=["c:lake", "c:state"], type_strict="all")[0] == []
    assert ask("Michigan", type="c:unknown")[0] == []


@pytest.mark.parametrize("value", ["Oregon", {"id": "x:Oregon", "name": "Or."}, ["Utah", "Oregon"]])
@pytest.mark.parametrize("pid", ["p:state", "typed by hand"])
def test_a_property_tells_namesakes_apart(ask, pid, value):
    assert ask("Salem", properties=[{"pid": pid, "v": value}])[1] == "x:Salem,_Oregon"


def test_a_value_that_the_graph_contradicts_stops_a_match(ask):
    assert ask("Traitor", properties=[{"pid": "p:year", "v": 1968}])[1] == "x:Traitor_(1968_novel)"
    found, match = ask("Dayton", properties=[{"pid": "p:state", "v": "Texas"}])
    assert (found[0], match) == ("x:Dayton,_Ohio", None)


def test_feedback_settles_a_name(server, ask):
    server.post("/v1/feedback", json={"mention": "Salem", "id": "x:Salem,_Ohio"})
    assert ask("Salem")[1] == "x:Salem,_Ohio"


def test_columns_are_added_from_the_graph(server, world):
    asked = {
        "ids": ["x:Dayton,_Ohio", "x:Traitor"],
        "properties": [{"id": "p:state"}, {"id": "p:year"}],
    }
    reply = server.post(f"/reconcile/{world}", data={"extend": json.dumps(asked)})
    assert reply.json()["rows"] == {
        "x:Dayton,_Ohio": {"p:state": [{"id": "x:Ohio", "name": "Ohio"}], "p:year": []},
        "x:Traitor": {"p:state": [], "p:year": [{"str": "2002"}]},
    }


def test_a_preview_shows_markup_as_text(server, world):
    reply = server.get(f"/reconcile/{world}/preview", params={"id": "javascript:alert(3)"})
    page = html5lib.parse(reply.text, namespaceHTMLElements=False)
    assert page.findtext(".//h1") == MARKUP
    assert page.find(".//a").get("href") is None


@pytest.mark.parametrize("queries", ["{", "[]", '{"q": 1}', '{"q": {"limit": -1}}', "[" * 5000])
def test_a_wrong_batch_is_refused(server, queries):
    assert refusal(server.post("/reconcile", data={"queries": queries})) == (400, "usage")


def test_an_unknown_graph_is_not_found(server):
    assert refusal(server.get("/reconcile/nothing")) == (404, "not-found")
