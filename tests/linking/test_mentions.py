import pytest

from codex.kg.build import write_graph
from codex.kg.feedback import NOTHING
from codex.kg.nodes import Annotated, Node
from codex.kg.recipe import Recipe
from codex.kg.store import Graph
from codex.kg.terms import DESCRIPTION
from codex.kg.vectors import embed, open_vectors
from codex.linking.document import best_links
from codex.linking.mentions import rank_mentions
from codex.linking.mentions.documents import merged
from codex.linking.mentions.features import Mention
from codex.linking.settings import Linking
from codex.linking.species import main_species, species_of
from codex.linking.target import Target


def graph_of(folder, nodes, documents=()):
    write_graph(nodes, folder, documents=documents)
    return Graph(folder)


def first(graph, mention, **settings):
    [ranked] = rank_mentions([mention], Target(graph), Linking(**settings))
    return graph.identifier(ranked[0][0])


def test_namesakes_get_no_link_but_the_first_of_two_graphs_wins(tmp_path):
    a = graph_of(tmp_path / "a", [Node("a:1", "Zorb"), Node("a:2", "Zorb"), Node("a:3", "Quil")])
    b = graph_of(tmp_path / "b", [Node("b:1", "Quil")])
    mentions = [Mention("zorb", "thing"), Mention("quil", "thing")]
    for graphs, wanted in (([a, b], "a:3"), ([b, a], "b:1")):
        links = best_links(mentions, list(map(Target, graphs)), Linking())
        assert [link and link.id for link in links] == [None, wanted]


@pytest.mark.parametrize(
    ("context", "id"), [("its orbit of the Sun", "x:1"), ("a toxic metal", "x:2")]
)
def test_the_context_is_compared_with_descriptions(tmp_path, context, id):
    nodes = [
        Node("x:1", "Mercury", facts=[(DESCRIPTION, "The planet whose orbit is nearest the Sun")]),
        Node("x:2", "Mercury", facts=[(DESCRIPTION, "A toxic metal that is liquid when warm")]),
    ]
    assert first(graph_of(tmp_path, nodes), Mention("mercury", "thing", context)) == id


def test_annotated_documents_give_names_priors_and_votes(tmp_path):
    nodes = [Node("x:1", "Common cold"), Node("x:2", "Cold temperature"), Node("x:3", "Frost")]
    documents = [
        *[Annotated("A cold with a common cough", [("cold", "x:1")])] * 4,
        *[Annotated("Frost and cold temperature", [("cold", "x:2")])] * 3,
    ]
    graph = graph_of(tmp_path, nodes, documents)
    assert first(graph, Mention("cold", "thing"), ranking="documents") == "x:1"
    assert first(graph, Mention("cold", "thing", "frost temperature"), ranking="documents") == "x:2"


def test_a_name_that_means_nothing_gets_no_link(world):
    target = Target(world, feedback={"eugene": {NOTHING: True}})
    mentions = [Mention(name, "location") for name in ("Eugene", "Akron")]
    assert [bool(link) for link in best_links(mentions, [target], Linking())] == [False, True]


def test_merging_takes_turns():
    assert [e for e, _ in merged([(1, 0.9), (2, 0.1)], [(3, 0.6), (1, 0.3), (4, 0.1)])] == [
        1,
        3,
        2,
        4,
    ]


@pytest.mark.parametrize(
    ("others", "state"), [(["Eugene", "Medford"], "Oregon"), (["Dayton", "Akron"], "Ohio")]
)
def test_radar_station_settles_a_mention_by_the_papers_other_entities(world, others, state):
    embed(world, Recipe())
    mentions = [Mention(name, "location") for name in ("Salem", *others)]
    target = Target(world, open_vectors(world))
    plain = best_links(mentions, [target], Linking(radar=None, min_score=0))[0]
    settled = best_links(mentions, [target], Linking())[0]
    assert settled.label == f"Salem, {state}"
    assert plain.score < 0.55 < settled.score


@pytest.mark.parametrize(
    ("text", "main", "species"),
    [
        ("the mouse TP53 gene", "human", "mouse"),
        ("human TP53 in mice", "mouse", "human"),
        ("TP53 expression in rats", "human", "rat"),
        ("TP53 knockout mice", "human", "mouse"),
        ("levels of TP53 rose", "mouse", "mouse"),
        ("levels of Tp53 rose", None, "another species"),
        ("levels of TP53 rose", None, None),
    ],
)
def test_whose_gene_it_is(text, main, species):
    start = text.upper().index("TP53")
    assert species_of(text, start, start + 4, main) == species


def test_the_main_species_of_a_paper():
    assert main_species(["Mice were fed.", "In mice, as in humans."]) == "mouse"
    assert main_species(["Stars shine."]) is None
