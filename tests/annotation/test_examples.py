import json
from itertools import product

import pytest

from codex.annotation import papers
from codex.annotation.examples import decided, development, related, types_of
from codex.annotation.export import to_brat, to_jsonl
from codex.annotation.exported import train_on_unfinished
from codex.annotation.learning import certain, learn_tagger
from codex.annotation.search import Query, mark_all, search
from codex.annotation.suggestions import least_certain, replace_suggestions
from codex.corpora.labelled import read_labelled
from codex.document import Cell, Quantity, Table
from codex.entities.reading import read
from codex.entities.tagger import Tagger
from codex.training.entities import Settings
from tests.annotation.desk import document


def lines(desk, choose):
    passages = [passage for paper in development(desk.project) for passage in paper]
    return [p.text[place.start : place.end].strip() for p in passages for place in choose(p)]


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
    assert lines(desk, decided) == ["Zorb works.", "Water flows.", "All read. No drug."]


def test_doubtful_words_are_cut_out_unless_the_user_decided_on_them(desk):
    desk.add("Both Quux and zorb oil beat Blip or Flim.")
    desk.mark("[Quux]", "drug")
    desk.reject("[Flim]", "drug")
    doubts = {desk.place(f"[{word}]")[:2] for word in ("Quux", "zorb", "oil", "Flim")}
    (passage,) = desk.passages()
    kept = [passage.text[place.start : place.end] for place in certain(passage, doubts)]
    assert kept == ["Both Quux and", "beat Blip or Flim."]


def in_the_annotator(desk, folder):
    return learn_tagger(development(desk.project), types_of(desk.project), Settings())


def from_an_export(desk, folder):
    (folder / "out.jsonl").write_bytes(to_jsonl(desk.project, None, "whole"))
    return train_on_unfinished(read_labelled(folder / "out.jsonl"), Settings())


@pytest.mark.parametrize("learn", [in_the_annotator, from_an_export])
def test_names_that_were_passed_over_are_not_learned_as_counter_examples(desk, tmp_path, learn):
    others = ["naproxen", "diclofenac", "celecoxib", "ketoprofen", "meloxicam", "piroxicam"]
    drugs = ["ibuprofen", "paracetamol"]
    frames = ["They took {} or else {} for a week.", "We gave {1} and then {0} to all."]
    desk.add(*(frame.format(*pair) for frame in frames for pair in product(drugs, others)))
    for drug in drugs:
        mark_all(desk.project, Query(drug), desk.term("drug"))

    def found():
        model = learn(desk, tmp_path)
        (reading,), _ = read(["They took ibuprofen or else naproxen for a week."])
        return [reading.text(mention) for mention in Tagger(model).tag([reading], 0.1)[0]]

    assert found() == ["ibuprofen", "naproxen"]
    papers.set_done(desk.project, [passage.id for passage in desk.passages()], True)
    assert found() == ["ibuprofen"]


def test_marks_alone_do_not_say_that_they_are_unrelated(desk):
    desk.add("Zorb eases pain. Quux eases gout. Blip causes acne.")
    zorb, pain, _, _, blip, acne = (
        desk.mark(f"[{word}]", "thing") for word in ("Zorb", "pain", "Quux", "gout", "Blip", "acne")
    )
    desk.relate(zorb, "eases", pain)
    desk.relate(blip, "eases", acne, rejected=True)
    assert lines(desk, related) == ["Zorb eases pain.", "Blip causes acne."]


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


def test_an_export_can_keep_to_the_passages_that_are_done(desk):
    desk.add("Zorb works.", "Quux too.")
    desk.mark("[Zorb]", "drug")
    papers.set_done(desk.project, [2], True)
    assert json.loads(to_jsonl(desk.project, None, "done"))["text"] == "Quux too."


def test_jsonl_says_what_is_unfinished_and_what_was_rejected(desk, tmp_path):
    desk.add("All read.", "Unread. Zorb beats water.")
    desk.mark("[Zorb]", "drug")
    desk.reject("[water]", "drug")
    papers.set_done(desk.project, [1], True)
    (tmp_path / "out.jsonl").write_bytes(to_jsonl(desk.project, None, "annotated"))
    (text,) = read_labelled(tmp_path / "out.jsonl")
    parts = [text.text[start:end] for start, end in text.unfinished + text.rejections]
    assert parts == ["Zorb beats water.", "water"]


def test_the_cells_with_words_can_be_marked_and_are_learned_from_one_by_one(desk):
    written = document("Zorb works.")
    texts = ["Drug", "Zorb", "12.5", "Quux", "Zorb", "3 mg"]
    cells = [Cell(id=f"c{row}", row=row, col=0, text=text) for row, text in enumerate(texts)]
    cells[-1].quantity = Quantity(value=3, unit="mg")
    written.tables = [Table(id="t0", label="Table 1", cells=cells)]
    papers.add_papers(desk.project, [written], "development")
    mark_all(desk.project, Query("zorb"), desk.term("drug"))
    assert desk.shown() == ["[Zorb] works.", "Drug\n[Zorb]\nQuux\n"]
    assert desk.passages()[1].section == "Cells of Table 1"
    assert lines(desk, decided) == ["Zorb works.", "Zorb"]
    assert search(desk.project, Query("zorb quux"), 10).total == 0
