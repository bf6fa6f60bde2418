import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.annotation import history, marks, papers, scheme, search
from codex.annotation.errors import Conflict, Missing
from codex.annotation.overview import list_projects
from codex.annotation.scheme import Definition
from codex.annotation.store import create_project, named, open_project, project_path
from codex.entities.custom import type_name
from codex.errors import UsageError


def test_a_project_is_not_made_twice_or_reached_by_a_path(desk):
    with pytest.raises(Conflict):
        create_project(" TEST ")
    assert create_project("../Plant traits") == "plant_traits"
    with pytest.raises(Missing):
        project_path("../projects/test")


def test_files_of_another_kind_or_format_are_listed_with_their_problem(desk):
    desk.path.with_name("junk.db").write_text("no database" * 100)
    desk.project.execute("PRAGMA user_version = 99")
    junk, later = (project.problem for project in list_projects())
    assert junk.startswith("junk.db cannot be read as a project")
    assert later.startswith("test.db has format 99")


@settings(derandomize=True, max_examples=200, database=None)
@given(st.text("aZİß_ -+/1é\u0307𝒜", max_size=8))
def test_a_type_reads_back_from_an_export_as_itself(name):
    try:
        _, key = named(name)
    except UsageError:
        assert not any(map(str.isalnum, name))
    else:
        assert type_name(key) == key


def test_every_step_is_undone_and_redone_exactly(desk):
    project = desk.project
    steps = [
        lambda: desk.add("Zorb eases pain. Zorb is cheap.", 'So is zorb \0 "😀".'),
        lambda: desk.term("drug"),
        lambda: desk.term("ill"),
        lambda: desk.term("eases", "relations", head=1, tail=2),
        lambda: desk.reject("[cheap]", "ill"),
        lambda: search.mark_all(project, search.Query("zorb"), 1),
        lambda: desk.mark("[pain]", "ill"),
        lambda: desk.relate(2, "eases", 5),
        lambda: desk.mark("[eases pain]", "ill", replaces=5),
        lambda: papers.set_done(project, [2], True),
        lambda: desk.add("Indeed: Zorb eases pain. Zorb is cheap.", "Gone."),
        lambda: scheme.redefine(project, "concepts", 1, Definition("cure"), Definition("drug")),
        lambda: scheme.remove_term(project, "concepts", 2, 1, into=1),
        lambda: marks.remove_span(project, 2),
        lambda: scheme.remove_term(project, "concepts", 1, 3, into=None),
        lambda: papers.remove_paper(project, 1),
    ]
    states = [desk.rows()]
    for step in steps:
        step()
        states.append(desk.rows())
    for _ in range(2):
        for state in states[-2::-1]:
            desk.undo()
            assert desk.rows() == state
        assert history.history_of(project).undo is None
        for state in states[1:]:
            desk.redo()
            assert desk.rows() == state


def test_another_connection_undoes_but_not_a_step_that_it_has_not_seen(desk):
    desk.add("One two.")
    desk.mark("[One]", "number")
    with open_project(desk.path) as other:
        seen = history.history_of(other).undo
        assert seen.label == "Mark “One” as number"
        desk.mark("[two]", "number")
        with pytest.raises(Conflict):
            history.reverse(other, seen.id)
        history.reverse(other, history.history_of(other).undo.id)
    assert desk.shown() == ["[One] two."]


def test_only_a_real_change_is_a_step_and_ends_the_redoing(desk):
    desk.add("One two.")
    desk.mark("[One]", "number")
    desk.mark("[two]", "number")
    desk.undo()
    before = history.history_of(desk.project)
    desk.mark("[One]", "number")
    desk.add("One two.")
    with pytest.raises(Conflict):
        desk.mark("[One two]", "number")
    assert history.history_of(desk.project) == before
    desk.reject("[two]", "number")
    assert history.history_of(desk.project).redo is None


def test_the_history_is_bounded(desk, monkeypatch):
    monkeypatch.setattr(history, "STEPS_KEPT", 2)
    for name in "abcd":
        desk.term(name)
    desk.undo()
    desk.undo()
    assert history.history_of(desk.project).undo is None
    assert [term.name for term in scheme.list_terms(desk.project, "concepts")] == ["a", "b"]
