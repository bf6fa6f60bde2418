import json

import pytest

from codex.annotation import papers
from codex.annotation.examples import lessons
from codex.annotation.export import to_brat, to_jsonl
from codex.annotation.suggestions import least_certain, replace_suggestions
from codex.corpora.labelled import read_labelled


def lines(texts):
    return [line.strip() for text in texts for line in text.text.split("\n")]


def suggest(desk, scores):
    rows = [(*desk.place(shown), score, 1, None, None, None) for shown, score in scores.items()]
    replace_suggestions(desk.project, rows)


def test_only_text_that_was_looked_at_is_learned_from(desk):
    desk.add("Unread. Zorb works. Unread too. Water flows.", "Never seen.", "All read. No drug.")
    desk.add("Held out Quux.", sha256="1", role="validation")
    desk.mark("[Zorb]", "drug")
    desk.reject("[Water]", "drug")
    desk.mark("[Quux]", "drug")
    papers.set_done(desk.project, [3], True)
    tagged, _ = lessons(desk.project)
    assert lines(tagged) == ["Zorb works.", "Water flows.", "All read. No drug."]


def test_a_likely_mention_that_was_passed_over_is_no_counter_example(desk):
    desk.add("Zorb works.", "Both Quux and zorb beat Blip or Flim.", "Quux is no zorb.")
    for shown in ("[Zorb]", "[Quux] and", "[Quux] is"):
        desk.mark(shown, "drug")
    desk.reject("no [zorb]", "drug")
    suggest(desk, {"[Blip]": 0.8, "[Flim]": 0.1})
    (text,), _ = lessons(desk.project)
    assert lines([text]) == ["Zorb works.", "Both Quux and", "beat", "or Flim.", "Quux is no zorb."]
    assert [text.text[a.start : a.end] for a in text.annotations] == ["Zorb", "Quux", "Quux"]


def test_marks_alone_do_not_say_that_they_are_unrelated(desk):
    desk.add("Zorb eases pain. Quux eases gout. Blip causes acne.")
    zorb, pain, _, _, blip, acne = (
        desk.mark(f"[{word}]", "thing") for word in ("Zorb", "pain", "Quux", "gout", "Blip", "acne")
    )
    desk.relate(zorb, "eases", pain)
    desk.relate(blip, "eases", acne, rejected=True)
    _, joined = lessons(desk.project)
    assert lines(joined) == ["Zorb eases pain.", "Blip causes acne."]
    assert len(joined[0].statements) == 1


def test_suggestions_come_least_certain_first_and_not_after_a_decision(desk):
    def queue():
        found = least_certain(desk.project, 10).suggestions
        return [desk.passages()[0].text[each.start : each.end] for each in found]

    desk.add("Aa bb cc dd ee.", "Ff.")
    desk.term("drug")
    scores = {"[Aa]": 0.99, "[bb]": 0.45, "[cc]": 0.2, "[dd]": 0.6, "[Ff]": 0.5}
    suggest(desk, scores)
    papers.set_done(desk.project, [2], True)
    assert queue() == ["bb", "dd", "cc", "Aa"]
    desk.reject("[bb]", "drug")
    desk.mark("[dd ee]", "food")
    suggest(desk, scores)
    assert queue() == ["cc", "Aa"]
    desk.undo()
    assert queue() == ["dd", "cc", "Aa"]


@pytest.mark.parametrize("scope", ["annotated", "whole"])
@pytest.mark.parametrize(("write", "name"), [(to_jsonl, "out.jsonl"), (to_brat, "out.zip")])
def test_exports_read_back(desk, tmp_path, write, name, scope):
    desk.add("Unread.", "Unread too. 😀 Then 𝒜zorb\toil eases\u2028“pain”.")
    desk.add("Quux.", sha256="1", role="validation")
    desk.relate(desk.mark("[𝒜zorb\toil]", "My drug"), "Helps with", desk.mark("[pain]", "Übel"))
    desk.reject("[eases]", "Übel")
    desk.mark("[Quux]", "My drug")
    (tmp_path / name).write_bytes(write(desk.project, "development", scope))
    (text,) = read_labelled(tmp_path / name)
    marked = [(text.text[a.start : a.end], a.type) for a in text.annotations]
    assert marked == [("𝒜zorb\toil", "my_drug"), ("pain", "übel")]
    assert text.statements == [("helps_with", *text.annotations)]
    assert text.text.startswith("Unread.\n") == (scope == "whole")


def test_a_mark_without_a_place_is_exported_too(desk):
    desk.add("Zorb works.")
    desk.mark("[Zorb]", "drug")
    desk.add("Other words.")
    record = json.loads(to_jsonl(desk.project, None, "annotated"))
    assert record["unplaced"] == [
        {"type": "drug", "before": "", "text": "Zorb", "after": " works."}
    ]
