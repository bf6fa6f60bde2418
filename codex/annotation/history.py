"""Undo and redo. Triggers note each row as it was, so no kind of change needs code of its own."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from codex.annotation.errors import Conflict
from codex.annotation.store import JOURNALLED, Project, count, insert
from codex.library.papers import update
from codex.library.store import transaction

STEPS_KEPT = 200


@dataclass
class Action:
    id: int
    label: str


@dataclass
class History:
    revision: int  # grows with every change, and with every undo
    undo: Action | None
    redo: Action | None


@contextmanager
def action(project: Project, label: str = "") -> Iterator[Action]:
    """One transaction, and one step to undo. The label may be set until it ends."""
    with transaction(project):
        step = Action(insert(project, "actions", label=label, undone=False), label)
        yield step
        if not count(project, "journal WHERE action = ?", step.id):
            project.rollback()
            return
        project.execute("UPDATE actions SET label = ? WHERE id = ?", (step.label, step.id))
        project.execute(
            "DELETE FROM actions WHERE undone OR id NOT IN"
            " (SELECT id FROM actions WHERE NOT undone ORDER BY id DESC LIMIT ?)",
            (STEPS_KEPT,),
        )


def history_of(project: Project) -> History:
    return History(revision_of(project), _latest(project, False), _latest(project, True))


def revision_of(project: Project) -> int:
    found = project.execute("SELECT seq FROM sqlite_sequence WHERE name = 'actions'").fetchone()
    return found[0] if found else 0


def reverse(project: Project, number: int) -> None:
    """Undo or redo the step that is next. Naming it keeps a window from undoing one unseen."""
    with transaction(project):
        steps = {undone: _latest(project, undone) for undone in (False, True)}
        for undone, step in steps.items():
            if step and step.id == number:
                insert(project, "actions", label=step.label, undone=not undone)
                project.execute("PRAGMA defer_foreign_keys = ON")
                query = "SELECT name, row, old FROM journal WHERE action = ? ORDER BY id DESC"
                for entry in project.execute(query, (number,)).fetchall():
                    _restore(project, entry)
                project.execute("DELETE FROM actions WHERE id = ?", (number,))
                return
        raise Conflict("another window has changed the project since", "see what is last now")


def _latest(project: Project, undone: bool) -> Action | None:
    query = "SELECT id, label FROM actions WHERE undone = ? ORDER BY id DESC LIMIT 1"
    found = project.execute(query, (undone,)).fetchone()
    return Action(*found) if found else None


def _restore(project: Project, entry: sqlite3.Row) -> None:
    table, number, old = entry
    assert table in JOURNALLED
    if old is None:
        project.execute(f"DELETE FROM {table} WHERE id = ?", (number,))
    elif count(project, f"{table} WHERE id = ?", number):
        update(project, table, number, json.loads(old))
    else:
        insert(project, table, **json.loads(old))
