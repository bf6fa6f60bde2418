import pytest

from codex.errors import UsageError
from codex.kg.feedback import NOTHING, verdicts
from codex.library.records import record_of, unpack
from codex.server.reading.corrections import decide, go_back, standing_of
from tests.export.samples import ACIDOSIS, METFORMIN, paper

GRAPHS = ["builtin"]


@pytest.fixture(autouse=True)
def own_verdicts(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_SCI_HOME", str(tmp_path))


def said():
    return set(verdicts("builtin"))


def test_a_correction_reaches_every_mention_and_cell_of_that_name_and_no_other():
    record, links = decide(record_of(paper()).packed, "e1", ACIDOSIS["id"], GRAPHS)
    assert sorted(links) == ["e0", "e1", "e4", "t0.r2.c0"]
    assert (links["e4"].label, links["e4"].score) == ("Acidosis, Lactic", 1)
    assert [other.id for other in links["e4"].runners_up] == [METFORMIN["id"]]
    stored = unpack(record.packed)
    assert (stored.entities[0].link, stored.entities[2]) == (links["e0"], paper().entities[2])
    assert said() == {("metformin", ACIDOSIS["id"], True), ("metformin", METFORMIN["id"], False)}


def test_the_last_word_replaces_the_earlier_ones():
    record, links = decide(record_of(paper()).packed, "t0.r2.c0", None, GRAPHS)
    assert (set(links.values()), said()) == ({None}, {("Metformin", NOTHING, True)})
    decide(record.packed, "e1", METFORMIN["id"], GRAPHS)
    assert said() == {("metformin", METFORMIN["id"], True)}


def test_going_back_restores_the_earlier_verdicts_and_links():
    first, _ = decide(record_of(paper()).packed, "e1", ACIDOSIS["id"], GRAPHS)
    earlier, standing = said(), standing_of(first.packed, "e1", GRAPHS)
    second, _ = decide(first.packed, "e1", None, GRAPHS)
    record, _ = go_back(second.packed, "e1", GRAPHS, standing)
    assert (said(), unpack(record.packed)) == (earlier, unpack(first.packed))


def test_an_abbreviation_is_corrected_as_its_long_form():
    written = paper()
    written.entities[5].long_form = "septin 2"
    assert standing_of(record_of(written).packed, "e5", GRAPHS).name == "septin 2"
    _, links = decide(record_of(written).packed, "t0.r2.c3", None, GRAPHS)
    assert (sorted(links), said()) == (["e5", "t0.r2.c3"], {("septin 2", NOTHING, True)})


@pytest.mark.parametrize(
    ("item", "identifier", "cause"),
    [("e1", "urn:nowhere", "there is no entity"), ("t0.r2.c1", None, "never linked")],
)
def test_a_correction_that_is_refused_changes_no_verdict(item, identifier, cause):
    record, _ = decide(record_of(paper()).packed, "e1", None, GRAPHS)
    with pytest.raises(UsageError, match=cause):
        decide(record.packed, item, identifier, GRAPHS)
    assert said() == {("metformin", NOTHING, True)}
