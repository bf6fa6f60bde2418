import pytest

from codex.annotation import marks, papers, scheme
from codex.annotation.anchoring import Place
from codex.annotation.errors import Conflict, Missing
from codex.annotation.scheme import Definition
from codex.annotation.search import Query, mark_all, search
from codex.errors import LimitError, UsageError
from tests.annotation.desk import document


def test_a_selection_becomes_whole_words_in_code_points(desk):
    desk.add("😀 𝒜𝓁pha blocks asthma¹² well.")
    marks.mark(desk.project, Place(1, 3, 8), desk.term("drug"))
    desk.mark("ast[hm]a", "ill")
    assert desk.shown() == ["😀 [𝒜𝓁pha] blocks [asthma]¹² well."]


@pytest.mark.parametrize("span", [(3, 4), (2, 2), (5, 1), (-1, 2), (4, 99)])
def test_offsets_that_hold_no_word_are_refused(desk, span):
    desk.add("One two")
    with pytest.raises(UsageError, match="holds no word"):
        marks.mark(desk.project, Place(1, *span), desk.term("number"))


def test_a_changed_mark_keeps_its_relations_and_a_stale_window_cannot_change_it(desk):
    desk.add("Zorb eases back pain.")
    zorb, pain = desk.mark("[Zorb]", "drug"), desk.mark("[pain]", "ill")
    desk.relate(zorb, "eases", pain)
    desk.mark("[back pain]", "ill", replaces=pain)
    with pytest.raises(Missing):
        desk.mark("[pain]", "drug", replaces=pain)
    with pytest.raises(Conflict):
        desk.reject("[back pain]", "ill")
    assert desk.statements() == [("Zorb", "back pain")]


def test_a_relation_keeps_to_its_concepts_and_its_passage(desk):
    desk.add("Zorb eases pain.", "Fever too.")
    zorb, pain = desk.mark("[Zorb]", "drug"), desk.mark("[pain]", "ill")
    desk.term("eases", "relations", head=desk.term("drug"), tail=desk.term("ill"))
    with pytest.raises(UsageError, match="eases leads from drug"):
        desk.relate(pain, "eases", zorb)
    with pytest.raises(UsageError, match="one passage"):
        desk.relate(zorb, "eases", desk.mark("[Fever]", "ill"))
    desk.relate(zorb, "eases", pain, rejected=True)
    desk.relate(zorb, "eases", pain)
    assert [each.rejected for each in desk.passages()[0].statements] == [False]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        (Query("il 6"), ["IL-6", "il 6"]),
        (Query("IL-6", match_case=True), ["IL-6"]),
        (Query("ca"), ["Ca"]),
        (Query("asthma"), ["asthma"]),
        (Query("*mab"), ["rituximab"]),
        (Query("c++"), ["C++"]),
        (Query("é𝒜"), ["É𝒜"]),
        (Query("100%"), ["100%"]),
        (Query("cat's"), ["cat’s"]),
        (Query("asthma", role="validation"), []),
    ],
)
def test_search(desk, query, found):
    text = (
        "😀 IL-6, il 6, IL-60; Ca²⁺, Ca, cat’s. Then asthma¹² by rituximab in C++, É𝒜 100% or 1000."
    )
    desk.add(text)
    hits = search(desk.project, query, 10)
    assert [text[hit.start : hit.end] for hit in hits.excerpts] == found
    assert all(text[hit.opening : hit.closing].count(".") == 1 for hit in hits.excerpts)


def test_marking_all_hits_respects_every_earlier_decision(desk):
    desk.add("A zorb, b zorb.", "C zorb oil, d zorb, e zorb.", "F zorb.")
    desk.reject("b [zorb]", "drug")
    desk.mark("[zorb oil]", "food")
    papers.set_done(desk.project, [3], True)
    marking = mark_all(desk.project, Query("zorb"), desk.term("drug"), [desk.place("d [zorb]")])
    assert (marking.marked, marking.kept) == (2, 3)
    assert desk.shown() == ["A [zorb], b zorb.", "C [zorb oil], d zorb, e [zorb].", "F zorb."]


def test_renaming_keeps_marks_and_refuses_a_clash_or_a_stale_form(desk):
    desk.add("HeLa grows.")
    desk.mark("[HeLa]", "cell")
    desk.term("CellType")
    scheme.redefine(desk.project, "concepts", 1, Definition("Cell line"), Definition("cell"))
    with pytest.raises(Conflict, match="not as it was"):
        scheme.redefine(desk.project, "concepts", 1, Definition("cell", "note"), Definition("cell"))
    with pytest.raises(Conflict, match="CellType"):
        scheme.redefine(
            desk.project, "concepts", 1, Definition("cell type"), Definition("Cell line")
        )
    first = scheme.list_terms(desk.project, "concepts")[0]
    assert (first.type, first.uses) == ("cell_line", 1)


def test_deleting_takes_no_more_than_the_user_was_told_of(desk):
    desk.add("Zorb and Quux.")
    desk.mark("[Zorb]", "drug")
    desk.mark("[Quux]", "drug")
    with pytest.raises(Conflict, match="2 annotations"):
        scheme.remove_term(desk.project, "concepts", 1, uses=1, into=None)
    assert desk.shown() == ["[Zorb] and [Quux]."]


def test_merging_moves_marks_and_overrules_their_rejections(desk):
    desk.add("Zorb eases pain.")
    desk.reject("[Zorb]", "drug")
    desk.term("eases", "relations", head=desk.term("pill"))
    desk.relate(desk.mark("[Zorb]", "pill"), "eases", desk.mark("[pain]", "ill"))
    scheme.remove_term(desk.project, "concepts", desk.term("pill"), 1, into=desk.term("drug"))
    assert [(span.concept, span.rejected) for span in desk.passages()[0].spans] == [(1, 0), (3, 0)]
    assert desk.statements() == [("Zorb", "pain")]
    assert scheme.list_terms(desk.project, "relations")[0].head == 1


def test_a_paper_that_is_refused_leaves_nothing_behind(desk):
    with pytest.raises(LimitError, match="a paragraph of over 50,000"):
        desk.add("Short.", "Long. " * 10_000)
    assert papers.list_papers(desk.project) == []


def test_one_paper_in_four_validates_unless_the_user_says(desk):
    papers.add_papers(desk.project, [document("Text", sha256=str(n)) for n in range(10)], None)
    listed = papers.list_papers(desk.project)
    assert [paper.id for paper in listed if paper.role == "validation"] == [2, 6, 10]
