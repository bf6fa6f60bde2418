from hypothesis import given, settings
from hypothesis import strategies as st

from codex.annotation import marks, papers
from codex.annotation.anchoring import Finder, quote
from codex.annotation.passages import text_of
from tests.annotation.desk import document

OLD = "In all our trials the drug met-formin eased the pain. A later dose of met-formin did not."


def unplaced(desk):
    return [each.text for each in text_of(desk.project, 1).unplaced]


def test_annotations_follow_their_words_into_split_and_mended_passages(desk):
    desk.add("Same as ever.", OLD)
    papers.set_done(desk.project, [1, 2], True)
    desk.relate(desk.mark("of [met-formin]", "drug"), "spares", desk.mark("[pain]", "ill"))
    desk.reject("[trials]", "ill")
    first, second = OLD.replace("met-", "met").split(" A ")
    intake = desk.add("New.", "Same as ever.", f"😀 {first}", f"A {second}")
    assert (intake.added, intake.moved, intake.unplaced) == (0, 2, 0)
    assert desk.shown()[2:] == [
        "😀 In all our trials the drug metformin eased the [pain].",
        "A later dose of [metformin] did not.",
    ]
    assert desk.statements() == [("metformin", "pain")]
    assert [span.text for span in desk.passages()[2].spans if span.rejected] == ["trials"]
    assert [passage.done for passage in desk.passages()] == [False, True, False, False]


def test_the_same_word_in_other_company_is_not_the_same_mark(desk):
    desk.add(OLD)
    desk.mark("drug [met-formin]", "drug")
    assert desk.add("A later dose of met-formin did not.").unplaced == 1
    assert (desk.shown(), unplaced(desk)) == (
        ["A later dose of met-formin did not."],
        ["met-formin"],
    )
    desk.add(OLD)
    assert "drug [met-formin]" in desk.shown()[0]
    assert not unplaced(desk)


def test_of_two_equal_places_neither_is_guessed_and_the_user_can_choose(desk):
    desk.add("The drug Zorb eases pain in adults.")
    zorb = desk.mark("[Zorb]", "drug")
    desk.relate(zorb, "eases", desk.mark("[pain]", "ill"))
    twice = document(
        "1. The drug Zorb eases pain in adults.",
        "2. The drug Zorb eases pain in adults.",
        sha256="new",
    )
    papers.replace_paper(desk.project, 1, twice)
    assert unplaced(desk) == ["Zorb", "pain"]
    desk.mark("2. The drug [Zorb]", "drug", replaces=zorb)
    marks.mark(desk.project, desk.place("2. The drug Zorb eases [pain]"), 2, replaces=2)
    assert (desk.statements(), unplaced(desk)) == ([("Zorb", "pain")], [])


def test_a_word_that_stood_alone_is_not_looked_for_in_other_text(desk):
    desk.add("Zorb")
    desk.mark("[Zorb]", "drug")
    assert desk.add("We thank Dr Zorb for help.").unplaced == 1


def test_a_mark_is_not_put_inside_a_word(desk):
    desk.add("A long enough opening, then zorb")
    desk.mark("[zorb]", "drug")
    assert desk.add("A long enough opening, then zorbs").unplaced == 1


@settings(derandomize=True, max_examples=100, database=None)
@given(st.data(), st.lists(st.text("aé𝒜ﬁ₂", min_size=1, max_size=3), min_size=6, max_size=20))
def test_a_word_is_found_wherever_the_paragraphs_part(data, stems):
    words = [f"{stem}x{number}y" for number, stem in enumerate(stems)]
    chosen, cut = (data.draw(st.integers(0, len(words) - 1)) for _ in range(2))
    text = " ".join(words)
    start = text.index(words[chosen])
    passages = {1: "  ".join(words[:cut]), 2: " - ".join(words[cut:])}
    place = Finder(passages).find(quote(text, start, start + len(words[chosen])))
    assert passages[place.passage][place.start : place.end] == words[chosen]
