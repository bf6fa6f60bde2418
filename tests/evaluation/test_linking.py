import pytest

from codex.corpora.links import annotated, gold_mentions, read_medic
from codex.corpora.pubtator import MESH, Abstract, Annotation
from codex.corpora.semtab import read_semtab
from codex.document import Column, Concept, Link
from codex.evaluation.linking import Outcome, score_outcomes
from codex.evaluation.radar import short_tables
from codex.evaluation.semtab import score_linked

TEXT = "Wilson disease (WD) is rare. WD is treated."
ABSTRACT = Abstract(
    "1",
    TEXT,
    [Annotation(*span, "disease", (f"{MESH}OMIM:1",)) for span in ((0, 14), (16, 18), (29, 31))],
)


def test_abbreviations_are_spelt_out_and_other_identifiers_find_their_entry(tmp_path):
    (tmp_path / "medic.txt").write_text("D1|1||Hepatolenticular Degeneration|Kinnier-Wilson\n")
    [node], entries = read_medic(tmp_path / "medic.txt")
    assert annotated(ABSTRACT, None, entries).links == [("Wilson disease", node.id)]
    assert [gold.occurrences for gold in gold_mentions(ABSTRACT)] == [3]


def test_ranking_measures_count_each_occurrence():
    [gold] = gold_mentions(ABSTRACT)
    first, second = [(1, 0.9)], [(2, 0.6), (1, 0.3)]
    results = [
        Outcome(gold, [{1}], first, [first]),
        Outcome(gold._replace(occurrences=1), [{1}], second, [second]),
        Outcome(gold._replace(occurrences=1), [{1}], [], [[]]),
    ]
    wanted = {"accuracy": 0.6, "mrr": 0.7, "recall": 0.8, "map": 0.7, "linked": 0.8}
    assert score_outcomes(results, 0.5) == pytest.approx(
        {"mentions": 5, **wanted, "precision": 0.75}
    )


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/t.csv").write_text("h\na\nb\nc\nd\ne\n")
    (tmp_path / "cea_gt.csv").write_text("t,1,0,x:a x:z\nt,2,0,x:b\nt,3,0,x:c\n")
    (tmp_path / "cea_nil.csv").write_text("t,4,0,x:d\n")
    (tmp_path / "cta_gt.csv").write_text("t,0,x:letter\n")
    [table] = read_semtab(tmp_path)
    return table


def test_a_link_where_the_gold_has_none_is_wrong_and_others_are_not_scored(gold):
    table = gold.table()
    for row in (1, 4, 5):
        table.cells[row].link = Link(id="x:a", label="a", score=1)
    table.columns = [Column(col=0, type=Concept(id="x:letter", label="letter"))]
    scores = score_linked([gold], [table])
    assert scores["CEA"] == pytest.approx(
        {"count": 3, "precision": 0.5, "recall": 1 / 3, "f1": 0.4}
    )
    assert scores["CTA"]["f1"] == 1


def test_short_tables_have_two_annotated_rows(gold):
    [short] = short_tables([gold])
    assert (short.rows, short.cells[2, 0]) == ([["h"], ["a"], ["b"]], {"x:b"})
