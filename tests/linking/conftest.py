import pytest

from codex.kg.build import write_graph
from codex.kg.nodes import Node
from codex.kg.store import Graph
from codex.kg.terms import SUBCLASS, TYPE

TOWNS = {
    "Ohio": ["Salem", "Dayton", "Akron", "Toledo", "Springfield", "Canton"],
    "Oregon": ["Salem", "Eugene", "Medford", "Corvallis", "Springfield", "Astoria"],
    "Texas": ["Houston", "Dallas", "Laredo", "Lubbock", "Paris", "Amarillo"],
}
LAKES = ["Erie", "Huron", "Michigan", "Tahoe", "Ontario"]
BOOKS = {"Traitor": 2002, "Rebel Dream": 2002, "Dark Tide": 2000, "Vector Prime": 1999}
TREES = ["Castanopsis sclerophylla", "Castanopsis eyrei", "Quercus serrata", "Quercus fabri"]


def world_nodes():
    def thing(label, kind, edges=(), facts=(), synonyms=()):
        id = "x:" + label.replace(" ", "_")
        return Node(id, label, [*synonyms], edges=[(TYPE, f"c:{kind}"), *edges], facts=[*facts])

    for kind in ("town", "state", "lake"):
        yield Node(f"c:{kind}", kind, edges=[(SUBCLASS, "c:place")])
    for state, towns in TOWNS.items():
        yield thing(state, "state")
        for town in towns:
            yield thing(f"{town}, {state}", "town", [("p:state", f"x:{state}")], synonyms=[town])
    yield thing("Michigan", "state")
    yield from (thing(f"Lake {name}", "lake") for name in LAKES)
    yield from (thing(name, "book", facts=[("p:year", str(y))]) for name, y in BOOKS.items())
    yield thing("Traitor (1968 novel)", "book", facts=[("p:year", "1968")])
    yield from (thing(name, "tree") for name in TREES)
    yield thing("1999", "book")


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    write_graph(world_nodes(), folder)
    return Graph(folder)
