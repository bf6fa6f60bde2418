import pytest

from codex.pipeline.options import Options
from tests.library.shelf import Shelf, mention, paper
from tests.server.samples import refusal
from tests.server.serving import serving


@pytest.fixture(scope="module")
def shelved(tmp_path_factory):
    shelf = Shelf(tmp_path_factory.mktemp("shelf").resolve())
    with serving(db=shelf.db, options=Options(structure_only=True)) as client:
        assert refusal(client.get("/v1/library/search")) == (404, "not-found")
        shelf.fill(
            mention(paper("Pain", "Aspirin eases pain.", year=2019), "Aspirin", "chemical"),
            paper("Sleep", "Rest.", "Sleep eases pain.", role="methods", year=2021),
            paper("Stars", "They shine."),
        )
        yield client, shelf


def titles(client, **asked):
    found = client.get("/v1/library/search", params=asked).json()
    return [hit["title"] for hit in found["hits"]], found["more"]


def test_search_takes_words_filters_and_pages(shelved):
    client, _ = shelved
    assert titles(client, q="pain") == (["Pain", "Sleep"], False)
    assert titles(client, q="pain", year="2020-") == (["Sleep"], False)
    assert titles(client, q="pain", **{"in": "methods"}) == (["Sleep"], False)
    assert titles(client, entity="aspirin") == (["Pain"], False)
    assert titles(client, limit=1, offset=1) == (["Sleep"], True)
    assert refusal(client.get("/v1/library/search?year=soon")) == (400, "usage")


def test_a_hit_leads_to_its_document_and_its_file(shelved):
    client, shelf = shelved
    [hit] = client.get("/v1/library/search?q=sleep+eases").json()["hits"]
    assert (hit["page"], hit["snippet"], "path" in hit) == (2, "Sleep eases pain.", False)
    assert hit["name"] == "1.pdf"
    url, file = f"/v1/library/papers/{hit['id']}", shelf.folder / "1.pdf"
    assert client.get(url, params={"to": "md"}).text.startswith("# Sleep")
    assert client.get(f"{url}/pdf").content == file.read_bytes()
    file.write_text("something else")
    assert "has changed" in client.get(f"{url}/pdf").json()["detail"]
    assert refusal(client.get("/v1/library/papers/99")) == (404, "not-found")
