import pytest

from codex.entities.consistency import SPREAD_DISCOUNT, reconcile
from codex.entities.reading import Mention, read


def reconciled(*passages, **options):
    """Each passage is a sentence and its mentions."""
    paper, defined = read([text for text, *_ in passages])
    for reading, (_, *mentions) in zip(paper, passages, strict=True):
        reading.mentions = [Mention(*mention) for mention in mentions]
    reconcile(paper, defined, **options)
    return [(reading.text(m), *m[2:]) for reading in paper for m in reading.mentions]


def test_a_name_gets_the_type_that_it_mostly_has():
    found = reconciled(
        ("zorb", (0, 1, "a", 0.9)), ("zorb", (0, 1, "b", 0.6)), ("Zorb", (0, 1, "b", 0.5))
    )
    assert [entity_type for _, entity_type, *_ in found] == ["b", "b", "b"]


def test_a_sure_mention_may_be_let_keep_its_own_type():
    passages = [("zorb", (0, 1, "a", score)) for score in (0.9, 0.9)]
    passages += [("zorb", (0, 1, "b", score)) for score in (0.6, 0.4)]
    found = reconciled(*passages, keeps_type=0.5)
    assert [entity_type for _, entity_type, *_ in found] == ["a", "a", "b", "a"]


def test_only_sure_names_spread_and_with_a_lower_score():
    found = reconciled(("zorb and quil", (0, 1, "a", 0.9), (2, 3, "a", 0.3)), ("Zorb or quil",))
    assert found[2:] == [("Zorb", "a", pytest.approx(0.9 * SPREAD_DISCOUNT), None)]


def test_a_long_name_with_inner_capitals_spreads():
    found = reconciled(("ZorbQuill ran", (0, 1, "a", 0.9)), ("we like ZorbQuill",))
    assert [text for text, *_ in found] == ["ZorbQuill"] * 2


def test_an_abbreviation_is_what_its_long_form_is():
    found = reconciled(
        ("red zorb virus (RZV)", (0, 3, "a", 0.9)), ("RZVs cause RZV fever", (2, 4, "b", 0.8))
    )
    assert found[1:] == [
        ("RZV", "a", 0.9, "red zorb virus"),
        ("RZVs", "a", 0.9, "red zorb virus"),
        ("RZV fever", "b", 0.8, "red zorb virus fever"),
    ]


def test_an_abbreviation_of_no_entity_is_none_and_hides_its_parts():
    found = reconciled(
        ("Zorb Trial (ZORB-T) in ZORB", (8, 9, "a", 0.9)),
        ("Initiative for Asthma (IFA)", (2, 3, "b", 0.9), (4, 5, "b", 0.9)),
    )
    assert [text for text, *_ in found] == ["ZORB", "Asthma"]


def test_a_program_does_not_spread_to_the_everyday_word():
    found = reconciled(
        ("with Origin", (1, 2, "software", 0.9)), ("Origin of the origin, drawn in Origin",)
    )
    assert [text for text, *_ in found] == ["Origin", "Origin"]
