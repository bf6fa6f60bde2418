"""The library's file: opening it, changing it safely, and putting SQLite's errors into words."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

import platformdirs

from codex.errors import CodexError, InputError, OutputError, UsageError
from codex.library.parts import COLUMNS

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"Cdex")
PATIENCE = 60  # seconds to wait for somebody else's transaction
LOCK_POLL = 0.2

Store = sqlite3.Connection
StoredPath = str | bytes


class NoLibrary(InputError):
    """Nothing has been added yet."""


def default_path() -> Path:
    if named := os.environ.get("CODEX_SCI_LIBRARY"):
        return Path(named)
    home = os.environ.get("CODEX_SCI_HOME") or platformdirs.user_data_dir("codex-sci", False)
    return Path(home, "library.db")


@contextmanager
def open_library(path: str | os.PathLike[str] | None = None) -> Iterator[Store]:
    """An existing library, as it is at this moment, even while another process adds to it."""
    file = existing(path)
    with explained(file), connect(file) as store:
        if not holds_library(store, file):
            raise absent(file)
        store.execute("BEGIN")
        yield store


@contextmanager
def edit_library(
    path: Path | None, *, create: bool = True, on_wait: Callable[[], None] = lambda: None
) -> Iterator[Store]:
    """A library that no other run changes meanwhile. `on_wait` is called if one must end first."""
    file = (path or default_path()).expanduser() if create else existing(path)
    file.parent.mkdir(parents=True, exist_ok=True)
    with explained(file), connect(file) as store:
        holds_library(store, file)  # so that nothing is put beside a stranger's file
        with turn(file, on_wait):
            if not holds_library(store, file):
                create_tables(store)
            # In WAL mode this loses nothing to a kill, and at most the last papers to a power cut.
            store.execute("PRAGMA synchronous = NORMAL")
            store.execute("PRAGMA foreign_keys = ON")
            yield store


@contextmanager
def transaction(store: Store) -> Iterator[None]:
    store.execute("BEGIN IMMEDIATE")
    with store:
        yield


def stored(path: Path) -> StoredPath:
    """A name from an old disk need not be Unicode, and is then kept as bytes."""
    try:
        return os.fsencode(path).decode()
    except UnicodeDecodeError:
        return os.fsencode(path)


def restored(path: StoredPath) -> Path:
    return Path(os.fsdecode(path.encode() if isinstance(path, str) else path))


def readable(path: StoredPath) -> str:
    return path if isinstance(path, str) else path.decode(errors="replace")


def existing(path: str | os.PathLike[str] | None) -> Path:
    file = Path(path or default_path()).expanduser()
    if not os.path.exists(file):
        raise absent(file)
    return file


def absent(file: Path) -> CodexError:
    return NoLibrary(f"there is no library at {file}", "start one with codex library add")


def foreign(file: Path) -> CodexError:
    return UsageError(f"{file} is not a Codex library", "give another file with --db")


def connect(file: Path) -> closing[Store]:
    store = sqlite3.connect(file.absolute(), timeout=PATIENCE, isolation_level=None)
    store.row_factory = sqlite3.Row
    return closing(store)


def holds_library(store: Store, file: Path) -> bool:
    """False for an empty file. Anything else that is not ours is refused."""
    application, version, tables = store.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not tables:
        return False
    if application != APPLICATION_ID:
        raise foreign(file)
    if version != FORMAT_VERSION:
        raise UsageError(
            f"{file} has format {version}, and this version reads format {FORMAT_VERSION}",
            "upgrade codex-sci, or give another file with --db",
        )
    return True


def create_tables(store: Store) -> None:
    schema = files("codex.library").joinpath("schema.sql").read_text("utf-8")
    columns = ", ".join(f'"{name}"' for name in COLUMNS)
    store.executescript(
        f"""
        PRAGMA journal_mode = WAL;
        BEGIN;
        {schema.format(columns=columns)}
        PRAGMA application_id = {APPLICATION_ID};
        PRAGMA user_version = {FORMAT_VERSION};
        COMMIT;
        """
    )


@contextmanager
def turn(file: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """Hold SQLite's lock on an empty file, which the system frees however this process ends."""
    with closing(sqlite3.connect(f"{file.resolve()}-lock", timeout=0)) as lock:
        if not takes(lock):
            on_wait()
            while not takes(lock):
                time.sleep(LOCK_POLL)  # not SQLite's own wait, which is deaf to Ctrl-C
        yield


def takes(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


@contextmanager
def explained(file: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_NOTADB:
                raise foreign(file) from error
            case sqlite3.SQLITE_CORRUPT:
                raise InputError(
                    f"{file} is damaged", "restore a backup, or add the sources to a new file"
                ) from error
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                raise OutputError(
                    f"{file} cannot be written ({error})",
                    "make room, and run the same command to go on",
                ) from error
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY:
                raise OutputError(
                    f"{file} cannot be opened ({error})",
                    "give a file in a folder that you may write to",
                ) from error
            case sqlite3.SQLITE_BUSY:
                raise OutputError(
                    f"another program has locked {file}", "close it, and try again"
                ) from error
        raise
