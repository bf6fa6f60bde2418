import pytest

from codex.kg.build import write_graph
from codex.kg.nodes import Node
from codex.kg.store import Graph
from codex.kg.terms import SUBCLASS
from codex.linking.settings import Linking
from codex.linking.tables import link_table
from codex.linking.tables.types import anneal
from codex.linking.tables.values import is_value
from codex.linking.target import Target
from codex.linking.wording import name_in
from codex.pipeline.sheets import table_of


def linked(graph, *rows, feedback=None, **settings):
    table = table_of([row.split(";") for row in rows], "t0", header_rows=1)
    link_table(table, [Target(graph, feedback=feedback or {})], Linking(**settings))
    return table


def labels(table, col=0):
    return [c.link and c.link.label for c in table.cells if c.col == col and not c.header]


def test_the_row_tells_namesakes_apart(world):
    table = linked(world, "Town;State", "Salem;Oregon", "Salem;Ohio", "Houston;Texas")
    assert labels(table) == ["Salem, Oregon", "Salem, Ohio", "Houston, Texas"]
    assert [(c.type.label, c.property and c.property.id, c.subject) for c in table.columns] == [
        ("town", None, None),
        ("state", "p:state", 0),
    ]


@pytest.mark.parametrize(
    ("others", "state"), [(["Eugene", "Medford"], "Oregon"), (["Dayton", "Akron"], "Ohio")]
)
def test_the_column_tells_namesakes_apart(world, others, state):
    link = linked(world, "Town", "Salem", *others).cells[1].link
    assert link.label == f"Salem, {state}"
    assert link.score > sum(other.score for other in link.runners_up)


def test_namesakes_with_no_evidence_get_no_link(world):
    assert labels(linked(world, "Town", "Springfield")) == [None]


def test_a_year_is_evidence_and_is_never_linked(world):
    table = linked(world, "Title;Year", "Traitor;1968", "Vector Prime;1999", "Dark Tide;2000")
    assert labels(table) == ["Traitor (1968 novel)", "Vector Prime", "Dark Tide"]
    assert labels(table, 1) == [None] * 3
    assert table.columns[1].property.id == "p:year"


def test_the_column_completes_a_name(world):
    table = linked(world, "Lake", "Erie", "Michigan", "Huron", "Tahoe")
    assert labels(table) == ["Lake Erie", "Lake Michigan", "Lake Huron", "Lake Tahoe"]


@pytest.mark.parametrize(
    "text", ["C. sclerophylla", "Castanopsis sclerophyla", "sclerophylla, Castanopsis"]
)
def test_initials_typos_and_word_order(world, text):
    table = linked(world, "Species", text, "Quercus serrata", "Quercus fabri", "Zorbia quux")
    assert labels(table) == ["Castanopsis sclerophylla", "Quercus serrata", "Quercus fabri", None]


def test_the_subject_column_may_hold_things_that_the_graph_lacks(world):
    table = linked(world, "Farm;State", "Zorb;Oregon", "Quil;Ohio", "Vrex;Ohio", "Plim;Ohio")
    assert [(c.col, c.property.id, c.subject) for c in table.columns] == [(1, "p:state", 0)]


def test_a_header_names_a_property_in_another_form_of_the_word(world):
    table = linked(world, "Farm;States", "Dayton;n/a", "Akron;Ohio")
    assert table.columns[1].property.id == "p:state"


def test_a_header_alone_gives_no_property_that_it_does_not_name(world):
    table = linked(world, "Town;Remark", "Dayton;rainy", "Akron;windy")
    assert [column.property for column in table.columns] == [None]


def test_a_column_of_untyped_things_gets_the_type_that_their_labels_name(tmp_path):
    titles = ["Dogma (film)", "Fire (1996 film)", "Heat (film)", "Zorbia"]
    nodes = [Node("c:film", "film", edges=[(SUBCLASS, "c:work")])]
    write_graph([*nodes, *(Node(f"x:{title}", title) for title in titles)], tmp_path)
    table = linked(Graph(tmp_path), "Title", "Dogma", "Fire", "Heat", "Zorbia", "Quil")
    assert table.columns[0].type.id == "c:film"


def test_a_numeral_may_be_roman(tmp_path):
    write_graph([Node(f"x:{n}", f"Zorbia {n}") for n in ("II", "III", "IV")], tmp_path)
    table = linked(Graph(tmp_path), "Name", "Zorbia 2", "Zorbia III", "Zorbia 4")
    assert labels(table) == ["Zorbia II", "Zorbia III", "Zorbia IV"]


def test_entities_along_a_row(world):
    table = linked(world, "Town;Salem;Dayton;Houston", "State;Oregon;Ohio;Texas", "Rank;1;2;3")
    assert table.cells[1].link.label == "Salem, Oregon"
    assert not table.columns
    assert [(row.row, row.type.label) for row in table.rows] == [(0, "town"), (1, "state")]


@pytest.mark.parametrize("method", ["ranked", "majority"])
def test_a_column_has_its_narrowest_common_type(world, method):
    towns = linked(world, "", "Dayton", "Akron", "Toledo", types=method)
    assert towns.columns[0].type.id == "c:town"


def test_majority_vote_climbs_to_the_type_that_most_share(world):
    mixed = linked(world, "", "Dayton", "Texas", "Lake Tahoe", types="majority")
    assert mixed.columns[0].type.id == "c:place"


def test_annealing_gives_up_a_little_potential_for_agreement():
    potentials = {0: {1: 0.55, 2: 0.45}, 1: {3: 0.52, 4: 0.48}}
    assert anneal(potentials, {}) == {0: 1, 1: 3}
    assert anneal(potentials, {(0, 1): {(2, 4): 1.0}}) == {0: 2, 1: 4}


def test_feedback_confirms_and_rejects(world):
    feedback = {"big d": {"x:Dallas,_Texas": True}, "akron": {"x:Akron,_Ohio": False}}
    table = linked(world, "Town", "Big D", "Akron", feedback=feedback)
    assert labels(table) == ["Dallas, Texas", None]


def test_reasons_name_the_evidence(world):
    table = linked(world, "Town;State", "Salem;Oregon", "Eugene;Oregon", explain=True)
    reasons = table.cells[2].link.reasons
    assert "row: its state fits 'Oregon'" in reasons
    assert "column: shares Oregon with 1 of the other names" in reasons
    assert reasons[-1].startswith("log odds over Salem, Ohio: ")


@pytest.mark.parametrize("text", ["12 May 2004", "2004-05-12T10:00:00Z", "3,400 km²", "$5", "1st"])
def test_values(text):
    assert is_value(text)


@pytest.mark.parametrize("text", ["May", "3M Company", "MCF-7", "Apollo 11", "5-HT", "T4", "SEPT2"])
def test_names_with_digits_are_no_values(text):
    assert not is_value(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("– Asthma, n (%)", "Asthma"),
        ("Glucose, mg/dL*", "Glucose"),
        ("Morphine 10 mg/kg", "Morphine"),
        ("Vitamin B12", "Vitamin B12"),
        ("12.5 (3.1)", None),
    ],
)
def test_the_name_in_a_cell(text, name):
    assert name_in(text) == name
