"""The library as the reader uses it. A paper is known by its file's checksum.

Uploads are copied into a folder beside the library, which is one of its sources like any other.
"""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from codex.errors import InputError
from codex.library import papers
from codex.library.catalogue import paper_of, paths_of
from codex.library.listing import File, list_source, look_at, pair_up
from codex.library.records import Record
from codex.library.removing import remove
from codex.library.sources import Source, locate
from codex.library.store import (
    NoLibrary,
    Store,
    default_path,
    edit_library,
    open_library,
    restored,
    transaction,
)
from codex.pipeline.inputs import Content
from codex.server.problems import NotFound, Overloaded
from codex.writing import write_files

NEWEST = 20
STEM_LENGTH = 50  # characters, which take up to four bytes each of the 255 in a file's name
UNSAFE = re.compile(r"[^\w.-]+")
KEPT = "papers JOIN documents USING (sha256)"


class Kept(NamedTuple):
    paper: int
    recipe: str


class Shelf:
    def __init__(self, db: Path | None) -> None:
        self.db = locate(db or default_path())
        self.uploads = self.db.with_name(f"{self.db.stem}-uploads")
        self._writing = threading.Lock()

    def newest(self) -> list[dict[str, Any]]:
        with suppress(NoLibrary), open_library(self.db) as store:
            rows = store.execute(f"SELECT id FROM {KEPT} ORDER BY id DESC LIMIT ?", (NEWEST,))
            return [self._listed(store, paper) for (paper,) in rows.fetchall()]
        return []

    def paper(self, sha256: str) -> int:
        with open_library(self.db) as store:
            return _find(store, sha256).paper

    def file(self, sha256: str) -> Path:
        """A copy that is still the file that was read: another's pages may not fit its boxes."""
        with open_library(self.db) as store:
            _find(store, sha256)
            query = "SELECT path, stamp FROM files WHERE sha256 = ?"
            copies = store.execute(query, (sha256,)).fetchall()
        for path, stamp in copies:
            with suppress(InputError):
                if look_at(restored(path), File(stamp, sha256, None)).sha256 == sha256:
                    return restored(path)
        raise NotFound("the PDF has been moved or changed since it was read", "drop it here again")

    def has(self, sha256: str) -> bool:
        """Whether the paper has been read, and its file is still there."""
        with suppress(NotFound, NoLibrary):
            return bool(self.file(sha256))
        return False

    def packed(self, sha256: str) -> bytes:
        with open_library(self.db) as store:
            query = f"SELECT json FROM {KEPT} WHERE id = ?"
            packed: bytes = store.execute(query, (_find(store, sha256).paper,)).fetchone()[0]
        return packed

    def add(self, content: Content, sha256: str, record: Record, recipe: str) -> None:
        with self._editing() as store:
            write_files({self.uploads / _file_name(content.name, sha256): content.data})
            list_source(store, Source(self.uploads, "folder"), lambda: None, _pass_over)
            (paper,) = store.execute("SELECT id FROM papers WHERE sha256 = ?", (sha256,)).fetchone()
            with transaction(store):
                papers.save(store, paper, record, recipe)
            pair_up(store)

    def replace(self, sha256: str, record: Record) -> None:
        with self._editing() as store, transaction(store):
            kept = _find(store, sha256)
            papers.save(store, kept.paper, record, kept.recipe)

    def remove(self, sha256: str) -> None:
        """Only an upload: what another source lists would be back with the next run."""
        with self._editing() as store:
            paths = list(map(Path, paths_of(store, _find(store, sha256).paper)))
            if not self._are_uploads(paths):
                raise InputError("this paper was not uploaded", "use codex library remove")
            remove(store, sha256)
            for path in paths:
                path.unlink(missing_ok=True)
            if not any(self.uploads.glob("*")):  # an empty source is taken for a missing drive
                remove(store, str(self.uploads))

    def _listed(self, store: Store, paper: int) -> dict[str, Any]:
        paths = list(map(Path, paths_of(store, paper)))
        known = vars(paper_of(store, paper))
        shown = {name: known[name] for name in ("sha256", "title", "authors", "journal", "year")}
        name = paths[0].name.replace(_suffix(known["sha256"]), "")
        return shown | {"name": name, "uploaded": self._are_uploads(paths)}

    def _are_uploads(self, paths: list[Path]) -> bool:
        return all(path.parent == self.uploads for path in paths)

    @contextmanager
    def _editing(self) -> Iterator[Store]:
        with self._writing, edit_library(self.db, on_wait=_refuse_to_wait) as store:
            yield store


def _find(store: Store, sha256: str) -> Kept:
    query = f"SELECT id, documents.recipe FROM {KEPT} WHERE sha256 = ?"
    if not (row := store.execute(query, (sha256,)).fetchone()):
        raise NotFound("the library has no such paper", "drop its PDF into Read")
    return Kept(*row)


def _file_name(name: str, sha256: str) -> str:
    """Like the user's name for the file, but harmless, and never that of another file."""
    stem = UNSAFE.sub("_", name.rpartition(".")[0] or name).strip("._-")[:STEM_LENGTH] or "paper"
    return stem + _suffix(sha256) + (".txt" if name.lower().endswith(".txt") else ".pdf")


def _suffix(sha256: str) -> str:
    return f"-{sha256[:12]}"


def _pass_over(path: Path, error: InputError) -> None:
    """An older upload that cannot be read is noted in the library, and stops no new one."""


def _refuse_to_wait() -> None:
    raise Overloaded("`codex library add` is changing the library", "try again when it has ended")
