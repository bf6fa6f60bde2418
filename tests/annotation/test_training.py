import time
from collections import Counter

import pytest

from codex.annotation import papers
from codex.annotation.examples import decided
from codex.annotation.runs import Trainer, model_of, report_of
from codex.annotation.scoring import Finding, Marker
from codex.annotation.suggestions import least_certain
from codex.annotation.trial import try_model
from codex.errors import UsageError
from codex.pipeline.inputs import Content
from codex.pipeline.options import Options

DRUGS = ["zorbamab", "quuximab", "blipumab", "flimomab", "grokimab", "wibblemab"]
ILLS = ["snorkitis", "blargitis", "frobitis", "plonkitis", "zanyitis", "morpitis"]


def sentence(drug, ill):
    return f"We saw that {drug} relieves {ill} in adults."


def annotate(desk, pairs, **paper):
    desk.add(*(sentence(*pair) for pair in pairs), **paper)
    for drug, ill in pairs:
        desk.relate(desk.mark(f"[{drug}]", "drug"), "relieves", desk.mark(f"[{ill}]", "ill"))


def finished(trainer, path):
    while (run := trainer.runs(path)[0]).status == "running":
        time.sleep(0.05)
    return run


def test_a_model_is_trained_scored_and_suggests(desk, tmp_path, monkeypatch):
    for module in ("torch", "jinja2", "typst", "zstandard"):  # the server extra lacks them
        (tmp_path / f"{module}.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    annotate(desk, list(zip(DRUGS, ILLS, strict=True)))
    annotate(desk, [("krellomab", "yonderitis")], sha256="1", role="validation")
    desk.add(sentence("dodomab", "gleepitis"), sentence("vexomab", "hubbitis"), sha256="2")
    desk.add(sentence("nevermab", "neveritis"), sha256="3", role="validation")
    desk.mark("[vexomab]", "drug")
    desk.mark("[hubbitis]", "ill")
    desk.term("unused")
    trainer = Trainer()
    trainer.start(desk.path)
    run = finished(trainer, desk.path)
    assert (run.status, run.message, run.f1) == ("done", "", 1)

    report = report_of(desk.project, run.id)
    assert [(s.type, s.learned, s.count, s.f1, s.new_found) for s in report.concepts] == [
        ("drug", 7, 1, 1, 1),
        ("ill", 7, 1, 1, 1),
        ("unused", 0, 0, None, 0),
        (None, 14, 2, 1, 2),
    ]
    assert (report.relations[0].learned, report.relations[0].f1) == (6, 1)
    queue = least_certain(desk.project, 10)
    texts = {passage.id: passage.text for passage in queue.passages}
    assert {texts[s.passage][s.start : s.end] for s in queue.suggestions} == {
        "dodomab",
        "gleepitis",
        "vexomab relieves hubbitis",
    }
    new = Content(sentence("oddomab", "quirkitis").encode(), "new.txt")
    (tagged,) = try_model(model_of(desk.project, run.id), new, Options())
    assert [(e.text, e.type) for e in tagged.entities] == [
        ("oddomab", "drug"),
        ("quirkitis", "ill"),
    ]
    assert [relation.type for relation in tagged.relations] == ["relieves"]


def test_training_is_one_at_a_time_and_can_be_stopped(desk):
    trainer = Trainer()
    with pytest.raises(UsageError, match="no development paper has a mark"):
        trainer.start(desk.path)
    annotate(desk, [("zorbamab", "snorkitis")])
    with pytest.raises(UsageError, match="no choice of features"):
        trainer.start(desk.path, ["word", "magic"])
    run = trainer.start(desk.path, ["word"])
    with pytest.raises(UsageError, match="test is in training"):
        trainer.start(desk.path)
    assert Trainer().runs(desk.path)[0].status == "stopped"  # as after a restart
    trainer.stop(desk.path)
    assert [(each.status, each.features) for each in trainer.runs(desk.path)] == [
        ("stopped", ["word"])
    ]
    with pytest.raises(UsageError, match="no model"):
        model_of(desk.project, run)


def test_each_mistake_has_its_kind_and_place(desk):
    def findings(**shown):
        return {Finding(name, desk.place(each)) for name in shown for each in shown[name]}

    desk.add("Aa bb cc dd ee ff. Gg was not read.", "Hh.")
    desk.mark("[Aa]", "drug")
    papers.set_done(desk.project, [2], True)
    marker = Marker(decided, known={("aa",)})
    marker.add(
        desk.passages(),
        findings(drug=["[Aa]", "[bb cc]", "[dd]", "[ee]"]),
        findings(drug=["[Aa]", "[cc]", "[Gg]", "[Hh]"], ill=["[dd]"]),
    )
    drug, _ = marker.scores(["drug"], Counter())
    assert (drug.precision, drug.recall, drug.new, drug.new_found) == (1 / 3, 1 / 4, 3, 0)
    assert [(m.fault, m.passage, m.text, m.instead) for m in drug.mistakes] == [
        ("other bounds", 1, "bb cc", "cc"),
        ("other class", 1, "dd", "ill"),
        ("missed", 1, "ee", None),
        ("not marked", 2, "Hh", None),
    ]


def test_a_mistake_is_quoted_with_whole_words_around_it(desk):
    desk.add(f"{'abcdefgh ' * 9}Zorb{' abcdefgh' * 9}", "Take Quux now.")
    marker = Marker(decided, known=set())
    marker.add(
        desk.passages(), {Finding("drug", desk.place(w)) for w in ("[Zorb]", "[Quux]")}, set()
    )
    assert [(m.before, m.after) for m in marker.scores(["drug"], Counter())[0].mistakes] == [
        (f"…{'abcdefgh ' * 6}", f"{' abcdefgh' * 6}…"),
        ("Take ", " now."),
    ]
