import pytest

from codex.pipeline.options import Options
from tests.library.shelf import Shelf, paper
from tests.server.serving import serving

PROJECT = "/v1/projects/shelved"


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    shelf = Shelf(tmp_path_factory.mktemp("shelf"))
    shelf.fill(paper("Zorb", "Zorb eases pain."), paper("Quux", "Quux is sold."), "no PDF")
    return shelf


@pytest.fixture(scope="module")
def client(shelf):
    with serving(db=shelf.db, options=Options(structure_only=True)) as client:
        client.post("/v1/projects", json={"name": "Shelved"})
        client.post(f"{PROJECT}/terms/concepts", json={"name": "drug"})
        yield client


def test_papers_come_from_the_library_in_one_step(client):
    def listed(**query):
        papers = client.get(f"{PROJECT}/library", params=query).json()["papers"]
        return {each["title"]: (each["id"], each["taken"]) for each in papers}

    assert listed().keys() == {"Zorb", "Quux"}
    ((number, _),) = listed(q="pain").values()
    assert client.post(f"{PROJECT}/library", json={"ids": [number, 99]}).status_code == 404
    assert client.get(f"{PROJECT}/papers").json() == []
    client.post(f"{PROJECT}/library", json={"ids": [number], "role": "validation"})
    (added,) = client.get(f"{PROJECT}/papers").json()
    assert (added["title"], added["role"], added["passages"]) == ("Zorb", "validation", 2)
    assert listed()["Zorb"] == (number, True)


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/v1/projects/absent", None, 404),
        ("POST", "/v1/projects", '{"name": "SHELVED"}', 409),
        ("POST", "/v1/projects", '{"name": "../"}', 400),
        ("POST", "/v1/projects", r'{"name": "half \ud83d"}', 400),
        ("POST", f"{PROJECT}/terms/concepts", r'{"name": "a", "note": "half \ud83d"}', 400),
        ("POST", f"{PROJECT}/terms/papers", '{"name": "a"}', 400),
        ("POST", f"{PROJECT}/terms/relations", '{"name": "a", "head": 99}', 404),
        ("DELETE", f"{PROJECT}/spans/{10**30}", None, 400),
        ("POST", f"{PROJECT}/history/99", None, 409),
        ("GET", f"{PROJECT}/hits?text=*", None, 400),
        ("POST", f"{PROJECT}/runs", '{"features": ["word"]}', 400),
        ("GET", f"{PROJECT}/runs/1/model", None, 404),
        ("GET", f"{PROJECT}/export?to=brat", None, 400),
    ],
)
def test_refusals(client, method, path, body, status):
    reply = client.request(method, path, content=body, headers={"Content-Type": "application/json"})
    assert (reply.status_code, "; " in reply.json()["detail"]) == (status, True)


def test_a_project_is_deleted_with_its_files(client):
    client.post("/v1/projects", json={"name": "Brief"})
    assert client.delete("/v1/projects/brief").status_code == 204
    assert "brief" not in [each["key"] for each in client.get("/v1/projects").json()]
