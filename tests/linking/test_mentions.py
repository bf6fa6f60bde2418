import pytest

from codex.document import Entity
from codex.kg import open_graph
from codex.kg.build import Node, write_graph
from codex.kg.store import Graph
from codex.linking.mentions import link_mentions, link_name

BUILTIN = [open_graph("builtin")]


@pytest.mark.parametrize(
    ("name", "entity_type", "label"),
    [
        ("acetylsalicylic acid", "chemical", "Aspirin"),
        ("amphetamine", "chemical", "Amphetamine"),
        ("amphetamines", "chemical", "Amphetamines"),
        ("metformin hydrochloride", "chemical", "Metformin"),
        ("salmeterol", "chemical", "Salmeterol Xinafoate"),
        ("CO₂", "chemical", "Carbon Dioxide"),
        ("cancer of the stomach", "disease", "Stomach Neoplasms"),
        ("thrombo-embolism", "disease", "Thromboembolism"),
        ("severe asthma", "disease", "Asthma"),
        ("hepatitis", "disease", "Hepatitis"),
        ("Turkey", "location", "Turkey"),
        ("turkey", "species", "Turkeys"),
        ("aspirin", "disease", None),
        ("phenethyl", "chemical", None),
        ("zorbamide", "chemical", None),
    ],
)
def test_links_to_mesh_or_to_nothing(name, entity_type, label):
    link = link_name(name, entity_type, BUILTIN)
    assert (link and link.label) == label


def test_a_looser_match_scores_lower():
    exact, loose = (link_name(name, "disease", BUILTIN) for name in ("asthma", "severe asthma"))
    assert loose.score < exact.score


def test_an_abbreviation_is_linked_by_its_long_form():
    fields = {
        "id": "e0",
        "type": "disease",
        "text": "MS",
        "passage": "p0",
        "start": 0,
        "end": 2,
        "score": 1,
    }
    entities = [
        Entity(**fields, long_form=long) for long in ("multiple sclerosis", "mitral stenosis")
    ]
    link_mentions(entities, BUILTIN)
    assert [entity.link.label for entity in entities] == [
        "Multiple Sclerosis",
        "Mitral Valve Stenosis",
    ]


def test_namesakes_get_no_link_but_the_first_of_two_graphs_wins(tmp_path):
    write_graph([Node("a:1", "Zorb"), Node("a:2", "Zorb"), Node("a:3", "Quil")], tmp_path / "a")
    write_graph([Node("b:1", "Quil")], tmp_path / "b")
    a, b = Graph(tmp_path / "a"), Graph(tmp_path / "b")
    assert link_name("zorb", "thing", [a]) is None
    assert [link_name("quil", "thing", graphs).id for graphs in ([a, b], [b, a])] == ["a:3", "b:1"]
