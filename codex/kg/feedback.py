"""Users' verdicts on links. They are kept apart from a graph, so they outlast a new import."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from codex.errors import UsageError
from codex.kg.names import name_key
from codex.resources import home

NOTHING = "nothing"  # in place of an identifier: the name means no entity of the graph
SCHEMA = """CREATE TABLE IF NOT EXISTS verdicts_1
    (graph TEXT, key TEXT, name TEXT, id TEXT, is_right INTEGER, PRIMARY KEY (graph, key, id))"""


def _path() -> Path:
    return home() / "feedback.sqlite"


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    _path().parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(_path())) as database, database:
            database.execute(SCHEMA)
            yield database
    except sqlite3.Error as error:
        raise UsageError(f"{_path()} cannot be used ({error})", "restore or remove it") from error


def give_feedback(graph: str, name: str, identifier: str, right: bool) -> None:
    with _database() as database:
        row = (graph, name_key(name), name, identifier, right)
        database.execute("INSERT OR REPLACE INTO verdicts_1 VALUES (?, ?, ?, ?, ?)", row)


def forget_feedback(graph: str, name: str) -> int:
    """Gives the number of verdicts on the name that there were."""
    with _database() as database:
        query = "DELETE FROM verdicts_1 WHERE graph = ? AND key = ?"
        return database.execute(query, (graph, name_key(name))).rowcount


def verdicts(graph: str) -> list[tuple[str, str, bool]]:
    """Each name, an identifier, and whether that is right for it."""
    if not _path().exists():
        return []
    with _database() as database:
        query = "SELECT name, id, is_right FROM verdicts_1 WHERE graph = ? ORDER BY key, id"
        return [(name, id, bool(right)) for name, id, right in database.execute(query, (graph,))]


def read_feedback(graph: str) -> dict[str, dict[str, bool]]:
    feedback: dict[str, dict[str, bool]] = {}
    for name, identifier, right in verdicts(graph):
        feedback.setdefault(name_key(name), {})[identifier] = right
    return feedback
