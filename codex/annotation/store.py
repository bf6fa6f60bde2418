"""Projects, each one SQLite file in the user's folder."""

import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from codex.annotation.errors import LOOK_AGAIN, Conflict, Missing
from codex.entities.custom import type_name
from codex.errors import CodexError, InputError, UsageError
from codex.library.store import connect, explained
from codex.resources import home

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"Cdxa")
JOURNALLED = ("papers", "passages", "concepts", "relations", "spans", "statements")
MAX_NAME_LENGTH = 60

Project = sqlite3.Connection


def named(name: str) -> tuple[str, str]:
    """A name as it is shown, and in the lower snake case of types and file names."""
    shown = " ".join(unicodedata.normalize("NFC", name).split())
    # Twice, as lowering a letter may leave a mark that is no part of a word.
    key = type_name(type_name(shown)).strip("_")
    if not key:
        raise UsageError("a name needs a letter or a digit", "type one")
    if len(shown) > MAX_NAME_LENGTH:
        raise UsageError(
            f"the name {shown[:30]}… is too long", f"use at most {MAX_NAME_LENGTH} characters"
        )
    return shown, key


def project_path(key: str) -> Path:
    """Any file of the folder will do, whatever a colleague has named it."""
    for path in project_paths():
        if path.stem == key:
            return path
    raise Missing(f"there is no project {key}", "choose one from the list")


def project_paths() -> list[Path]:
    return sorted(_folder().glob("*.db"))


def create_project(name: str) -> str:
    """Gives its key, which is also the name of its file and of its model."""
    shown, key = named(name)
    path = _folder() / f"{key}.db"
    path.parent.mkdir(parents=True, exist_ok=True)
    with explained(path), connect(path) as project:
        if _format(project, path) != (0, 0):
            raise Conflict(f"there is a project {shown} already", "choose another name")
        schema = files("codex.annotation").joinpath("schema.sql").read_text("utf-8")
        project.executescript(f"PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; {schema}")
        with project:
            for table in JOURNALLED:
                _journal(project, table)
            project.execute("INSERT INTO project VALUES (?)", (shown,))
            project.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            project.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    return key


def delete_project(path: Path) -> None:
    for ending in ("", "-wal", "-shm"):
        path.with_name(path.name + ending).unlink(missing_ok=True)


@contextmanager
def open_project(path: Path) -> Iterator[Project]:
    with explained(path), connect(path) as project:
        application, version = _format(project, path)
        if application != APPLICATION_ID:
            raise _foreign(path)
        if version != FORMAT_VERSION:
            raise UsageError(
                f"{path.name} has format {version}, and this version reads format {FORMAT_VERSION}",
                "upgrade codex-sci",
            )
        project.execute("PRAGMA foreign_keys = ON")
        yield project


@contextmanager
def snapshot(project: Project) -> Iterator[None]:
    """Reads inside see one state of the project, whatever is written meanwhile."""
    project.execute("SAVEPOINT snapshot")
    try:
        yield
    finally:
        project.execute("RELEASE snapshot")


def row_of(project: Project, table: str, number: int) -> sqlite3.Row:
    found: sqlite3.Row | None = project.execute(
        f"SELECT * FROM {table} WHERE id = ?", (number,)
    ).fetchone()
    if found is None:
        raise Missing(f"this {table.removesuffix('s')} is no longer there", LOOK_AGAIN)
    return found


def insert(project: Project, table: str, **columns: object) -> int:
    names, marks = ", ".join(columns), ", ".join("?" * len(columns))
    query = f"INSERT INTO {table} ({names}) VALUES ({marks}) RETURNING id"
    number: int = project.execute(query, tuple(columns.values())).fetchone()[0]
    return number


def count(project: Project, rows: str, *values: object) -> int:
    """`rows` is what follows FROM in a query."""
    number: int = project.execute(f"SELECT count(*) FROM {rows}", values).fetchone()[0]
    return number


def _folder() -> Path:
    return home() / "projects"


def _format(project: Project, path: Path) -> tuple[int, int]:
    try:
        query = "SELECT * FROM pragma_application_id, pragma_user_version"
        return tuple(project.execute(query).fetchone())
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            raise _foreign(path) from error
        raise


def _foreign(path: Path) -> CodexError:
    return InputError(f"{path.name} cannot be read as a project", "restore it from a backup")


def _journal(project: Project, table: str) -> None:
    columns = [row["name"] for row in project.execute(f"PRAGMA table_info({table})")]
    pairs = ", ".join(f"'{name}', old.{name}" for name in columns)
    before = f"old.id, json_object({pairs})"
    for event, entry in (("INSERT", "new.id, NULL"), ("UPDATE", before), ("DELETE", before)):
        project.execute(
            f"CREATE TRIGGER {table}_{event.lower()} AFTER {event} ON {table} BEGIN INSERT INTO"
            f" journal VALUES (NULL, (SELECT max(id) FROM actions), '{table}', {entry}); END"
        )
