import pytest

from codex.errors import UsageError
from codex.kg import open_graph
from codex.kg.build import Node, write_graph
from codex.kg.store import BROADER, HEADER, TYPE, TYPE_PREFIX, Graph, Standing

NODES = [
    Node(f"{TYPE_PREFIX}disease", "Disease", linkable=False),
    Node(
        "x:cold",
        "Common Cold",
        ["Cold"],
        edges=[(TYPE, f"{TYPE_PREFIX}disease"), (BROADER, "x:absent")],
    ),
    Node("x:chill", "Cold", borrowed=["Froid", "colds"], edges=[(BROADER, "x:cold")]),
]


@pytest.fixture
def folder(tmp_path):
    write_graph(NODES, tmp_path / "graph")
    return tmp_path / "graph"


def test_gives_back_names_types_and_edges(folder):
    graph = Graph(folder)
    cold, chill = graph.entity("x:cold"), graph.entity("x:chill")
    assert (len(graph), graph.entity("x:absent")) == (3, None)
    assert graph.concept(cold).label == "Common Cold"
    assert dict(graph.senses("cold")) == {cold: Standing.SYNONYM, chill: Standing.LABEL}
    assert graph.senses("disease") == []
    assert list(graph.keys("com")) == ["common cold"]
    assert (graph.entity_types(cold), graph.entity_types(chill)) == ({"disease"}, set())
    assert (graph.objects(chill, BROADER), graph.objects(cold, BROADER)) == ([cold], [])


def test_equal_graphs_have_equal_bytes_and_replace_each_other(folder):
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    write_graph(NODES[::-1], folder)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        (HEADER, b'{"format": 99}', "has format 99"),
        ("label.npy", b"", "damaged"),
        ("names.marisa", b"junk", "damaged"),
    ],
)
def test_another_format_or_a_damaged_file_is_refused(folder, name, data, message):
    (folder / name).write_bytes(data)
    with pytest.raises(UsageError, match=message):
        Graph(folder)


def test_the_built_in_graph_has_mesh_with_types_and_parents():
    graph = open_graph("builtin")
    metformin = graph.entity("http://id.nlm.nih.gov/mesh/D008687")
    assert (graph.concept(metformin).label, graph.entity_types(metformin)) == (
        "Metformin",
        {"chemical"},
    )
    assert [graph.concept(parent).label for parent in graph.objects(metformin, BROADER)] == [
        "Biguanides"
    ]
