"""The places that list a user's papers. Each kind is one module, and none is ever written to."""

import os
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from codex.errors import InputError
from codex.library.sources.entry import Entry
from codex.pipeline.inputs import ENDINGS, explained

ZOTERO_DATABASE = "zotero.sqlite"
KINDS = {".bib": "bibtex", ".bibtex": "bibtex", ".biblatex": "bibtex", ".ris": "ris"}

Complain = Callable[[InputError], None]
"""Told of an entry that cannot be read, after which the others still are."""


class Source(NamedTuple):
    path: Path
    kind: str
    base: Path | None = None  # another folder in which to look for attached files


def locate(path: Path) -> Path:
    """The one name that a source is known by, from whichever folder it is given."""
    path = Path(os.path.realpath(path.expanduser()))
    return path.parent if path.name == ZOTERO_DATABASE else path


def source_at(given: Path, base: Path | None = None) -> Source:
    with explained(given):
        given.expanduser().stat()
    path = locate(given)
    if path.is_dir():
        return Source(path, "zotero" if os.path.exists(path / ZOTERO_DATABASE) else "folder", base)
    if kind := KINDS.get(path.suffix.lower()) or kind_of_text(path):
        return Source(path, kind, base)
    if given.name.lower().endswith(ENDINGS):
        return Source(path, "folder", base)
    raise InputError(
        "this is no folder, PDF, Zotero database, .bib or .ris file",
        "export the library as BibTeX or RIS",
    )


def kind_of_text(path: Path) -> str | None:
    """EndNote names all its exports .txt."""
    if path.suffix.lower() != ".txt" or not path.is_file():
        return None
    with explained(path), path.open("rb") as file:
        start = file.read(64).lstrip(b"\xef\xbb\xbf \r\n")
    return "ris" if start.startswith(b"TY  -") else "bibtex" if start.startswith(b"@") else None


def read_entries(source: Source, complain: Complain) -> Iterator[Entry]:
    entries: Iterator[Entry] = import_module(f"{__name__}.{source.kind}").read(source, complain)
    return entries
