import pytest

from tests.server.samples import refusal, upload


def meaning(server, mention, **fields):
    return server.post("/v1/disambiguate", json={"mention": mention, **fields}).json()


@pytest.mark.parametrize(
    ("mention", "context", "label"),
    [
        ("aspirin", "", "Aspirin"),
        ("MS", "Patients with multiple sclerosis (MS) were treated.", "Multiple Sclerosis"),
        ("MS", "Patients with mitral stenosis (MS) were treated.", "Mitral Valve Stenosis"),
        ("ms", "Symptoms of multiple sclerosis (MS) vary.", "Multiple Sclerosis"),
        ("heart attack", "A context\nwithout the name.", "Myocardial Infarction"),
    ],
)
def test_a_mention_gets_the_meaning_of_its_context(server, mention, context, label):
    found = meaning(server, mention, context=context)
    assert found["link"]["label"] == found["candidates"][0]["label"] == label


def test_a_candidates_type_and_graph_can_be_sent_back_as_they_are(server):
    [best, *_] = meaning(server, "HeLa", kg=None)["candidates"]
    assert "Cell line" in best["types"]
    assert meaning(server, "HeLa", type="Cell line", kg=best["graph"])["link"]["id"] == best["id"]


def test_what_fits_nothing_has_no_link(server):
    assert meaning(server, "qzxv wkjq") == {"link": None, "candidates": []}
    assert meaning(server, "aspirin", type="location")["link"] is None
    assert refusal(server.post("/v1/disambiguate", json={"mention": " ?"})) == (400, "usage")


def test_feedback_changes_the_next_answer_until_it_is_dropped(server, world):
    def linked():
        return (meaning(server, "Salem", kg=[world])["link"] or {}).get("id")

    before = linked()
    for town in ("x:Salem,_Oregon", "x:Salem,_Ohio"):
        assert (
            server.post("/v1/feedback", json={"mention": "Salem", "id": town}).json()["kg"] == world
        )
        assert linked() == town
        server.post("/v1/feedback", json={"mention": "Salem", "id": town, "right": False})
        assert linked() != town
    assert server.delete("/v1/feedback?mention=Salem").json() == {"verdicts": 2}
    assert linked() == before


def test_feedback_needs_an_entity_that_exists(server):
    reply = server.post("/v1/feedback", json={"mention": "Salem", "id": "x:Nowhere"})
    assert refusal(reply) == (400, "usage")
    assert "there is no entity x:Nowhere" in reply.text


def test_a_table_is_linked(server, world):
    table = b"Town,State\nSalem,Oregon\nDayton,Ohio\nSpringfield,Ohio\nHouston,Texas\n"
    reply = server.post("/v1/link", files=upload(table, "towns.csv"), data={"kg": world})
    cells = reply.json()["tables"][0]["cells"]
    assert [cell["link"]["id"] for cell in cells[2:4]] == ["x:Salem,_Oregon", "x:Oregon"]
    assert refusal(server.post("/v1/link", files=upload())) == (422, "bad-input")


def test_graphs_are_listed_and_searched(server, world):
    listed = {graph["name"]: graph["default"] for graph in server.get("/v1/graphs").json()}
    assert (listed["builtin"], listed[world]) == (True, False)
    [hit] = server.get(
        "/v1/graphs/search", params={"q": "Lake Eire", "kg": world, "limit": 1}
    ).json()
    assert (hit["id"], hit["types"], hit["graph"]) == ("x:Lake_Erie", ["lake"], world)
    assert server.get("/v1/graphs/search?q=").json() == []
