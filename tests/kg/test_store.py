import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.errors import UsageError
from codex.kg.build import replacing, write_graph
from codex.kg.catalog import open_graph
from codex.kg.nodes import Node
from codex.kg.spelling import Spellings, write_spellings
from codex.kg.store import HEADER, Graph, Standing
from codex.kg.terms import SUBCLASS, TYPE

NODES = [
    Node("x:cat", "Cat (animal)", ["house cat"], edges=[(TYPE, "x:pet")], facts=[("x:legs", "4")]),
    Node("x:pet", "Pet", edges=[(SUBCLASS, "x:animal")]),
    Node("x:animal", "Animal", edges=[(SUBCLASS, "x:pet")]),
    Node("x:cat", "Felis catus"),
    Node("x:legs", "legs"),
]


@pytest.fixture
def graph(tmp_path):
    write_graph(NODES, tmp_path / "g")
    return Graph(tmp_path / "g")


def test_what_is_written_is_read(graph):
    cat = graph.entity("x:cat")
    assert graph.label(cat) == "Cat (animal)"
    assert [graph.senses(key) for key in ("cat animal", "felis catus", "cat", "dog", "leg")] == [
        [(cat, Standing.LABEL)],
        [(cat, Standing.SYNONYM)],
        [(cat, Standing.SYNONYM)],
        [],
        [],
    ]
    assert [(graph.predicate_concept(p).label, value) for p, value in graph.facts(cat)] == [
        ("legs", "4")
    ]


def test_types_climb_a_hierarchy_that_has_a_cycle(graph):
    assert sorted(map(graph.label, graph.types(graph.entity("x:cat")))) == ["Animal", "Pet"]


@pytest.mark.parametrize("key", ["catus felis", "felsi catus", "feliscatus", "catus"])
def test_similar_names(graph, key):
    assert graph.index.similar(key, 1)[0].key == "felis catus"


def test_words_that_synonyms_swap_stand_for_each_other(tmp_path):
    nodes = [Node(f"x:{w}", f"renal {w}", [f"kidney {w}"]) for w in ("failure", "stone", "cyst")]
    write_graph([*nodes, Node("x:1", "liver abscess"), Node("x:2", "kidney abscess")], tmp_path)
    assert Graph(tmp_path).index.similar("renal abscess", 1)[0].key == "kidney abscess"


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.text("abcdé", min_size=6, max_size=10), min_size=1, max_size=600), st.data())
def test_a_word_is_found_with_any_letter_changed(tmp_path_factory, words, data):
    folder = tmp_path_factory.mktemp("spelling")
    write_spellings(set(words), folder)
    word = data.draw(st.sampled_from(words))
    at = data.draw(st.integers(0, len(word) - 1))
    assert Spellings(folder).suggestions(f"{word[:at]}z{word[at + 1 :]}")[word] == 1


def test_an_interrupted_import_leaves_the_old_graph(graph):
    with pytest.raises(KeyboardInterrupt), replacing(graph.folder) as new:
        write_graph([Node("y:1", "Other")], new)
        raise KeyboardInterrupt
    assert Graph(graph.folder).entity("x:cat") is not None
    assert [path.name for path in graph.folder.parent.iterdir()] == ["g"]


def test_a_folder_of_other_things_is_not_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(UsageError, match="something else"), replacing(tmp_path):
        pass


def test_another_format_and_damage_are_refused(graph):
    (graph.folder / "label.npy").unlink()
    with pytest.raises(UsageError, match="damaged"):
        Graph(graph.folder)
    (graph.folder / HEADER).write_text(json.dumps({"format": 99}))
    with pytest.raises(UsageError, match="format 99"):
        Graph(graph.folder)


def test_an_unknown_graph_is_refused():
    with pytest.raises(UsageError, match="no graph named 'nope'"):
        open_graph("nope")


def test_a_name_with_detached_accents_is_found(tmp_path):
    write_graph([Node("x:1", "Ri\u0301o Cuarto")], tmp_path)
    graph = Graph(tmp_path)
    assert [graph.label(entity) for entity, _ in graph.senses("rio cuarto")] == ["Río Cuarto"]
