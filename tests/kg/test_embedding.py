from typing import get_args

import numpy as np
import pytest

from codex.errors import InputError
from codex.kg.build import write_graph
from codex.kg.nodes import Node
from codex.kg.pretrained import import_vectors
from codex.kg.recipe import Family, Recipe
from codex.kg.store import Graph
from codex.kg.vectors import embed, open_vectors

CLANS, SIZE = 20, 12


@pytest.fixture(scope="module")
def clans(tmp_path_factory):
    """Each member has its clan's home, chief and tongue, so any two tell the third."""
    folder = tmp_path_factory.mktemp("clans")
    traits = ("home", "chief", "tongue", "crest")
    members = [
        Node(f"x:m{clan}_{n}", "member", edges=[(f"p:{t}", f"x:{t}{clan}") for t in traits])
        for clan in range(CLANS)
        for n in range(SIZE)
    ]
    write_graph(members, folder)
    return Graph(folder)


def vectors(graph, name, *ids):
    return open_vectors(graph, name).of([graph.entity(id) for id in ids])


@pytest.mark.parametrize("family", get_args(Family))
def test_each_family_predicts_held_out_edges_and_keeps_kin_close(clans, family):
    scores = embed(clans, Recipe(family))
    assert scores["held_out"] == 48
    assert scores["hits@10"] > 0.5  # 0.03 by chance
    one, kin, stranger = vectors(clans, family, "x:m0_0", "x:m0_1", "x:m1_0")
    assert np.linalg.norm(one - kin) < np.linalg.norm(one - stranger)


@pytest.mark.parametrize(
    "text",
    [
        "<x:m0_0>\t0\t0\n<x:m0_1>\t1\t0\n<x:other>\t9\t9\n<x:m0_2>\t3.0\t0e0\n",
        "3 2\nm0_0 0 0\nm0_1 1 0 \nx:m0_2 3 0\n",
        None,
    ],
)
def test_pretrained_vectors_keep_their_proportions(clans, tmp_path, text):
    path, ids = tmp_path / ("v.txt" if text else "v.npy"), tmp_path / "ids.txt"
    ids.write_text("x:m0_2\nx:m0_0\nx:m0_1\n")
    path.write_text(text) if text else np.save(path, [[3, 0], [0, 0], [1, 0]])
    assert import_vectors(clans, "mine", path, ids) == 3
    a, b, c, none = vectors(clans, "mine", "x:m0_0", "x:m0_1", "x:m0_2", "x:m5_5")
    assert np.linalg.norm(c - a) / np.linalg.norm(b - a) == pytest.approx(3, rel=0.05)
    assert np.isnan(none).all()


def test_a_bad_vector_is_reported_by_its_line(clans, tmp_path):
    (tmp_path / "v.tsv").write_text("x:m0_0\t1\t2\nx:m0_1\t1\n")
    with pytest.raises(InputError, match="line 2"):
        import_vectors(clans, "mine", tmp_path / "v.tsv")
