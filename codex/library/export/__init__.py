"""A library, or a search's hits, as one file. Papers are written one by one, in any number."""

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, NamedTuple

from codex.errors import UsageError
from codex.library.search import Hit
from codex.library.store import Store
from codex.writing import draft_of


class Format(NamedTuple):
    ending: str
    writer: str  # "module.function" in this package


FORMATS = {
    "jsonl": Format(".jsonl", "documents.write_jsonl"),
    "csv": Format(".csv", "rows.write_csv"),
    "parquet": Format(".parquet", "rows.write_parquet"),
    "bibtex": Format(".bib", "bibtex.write_bibtex"),
    "ttl": Format(".ttl", "turtle.write_turtle"),
}
ALSO_CALLED = {"rdf": "ttl", "bib": "bibtex"}


def choose_format(name: str | None, path: Path | None) -> Format:
    if name:
        chosen = FORMATS.get(ALSO_CALLED.get(name.lower(), name.lower()))
    elif path:
        chosen = next((f for f in FORMATS.values() if path.suffix.lower() == f.ending), None)
    else:
        chosen = FORMATS["jsonl"]
    if chosen is None:
        choices = ", ".join(f"{name} ({known.ending})" for name, known in FORMATS.items())
        raise UsageError(f"{name or path} names no format", f"give --to one of {choices}")
    return chosen


def write(store: Store, hits: Iterable[Hit], chosen: Format, output: BinaryIO) -> None:
    module, function = chosen.writer.split(".")
    getattr(import_module(f"{__name__}.{module}"), function)(store, hits, output)


def save(store: Store, hits: Iterable[Hit], chosen: Format, path: Path) -> None:
    """The file appears whole or not at all, and never in place of the library or a source."""
    refuse_own_file(store, path)
    with draft_of(path) as draft, draft.open("wb") as output:
        write(store, hits, chosen, output)


def refuse_own_file(store: Store, path: Path) -> None:
    if not os.path.exists(path):
        return
    own = store.execute(
        "SELECT file FROM pragma_database_list UNION ALL SELECT path FROM sources"
        " UNION ALL SELECT path || '/zotero.sqlite' FROM sources UNION ALL SELECT path FROM files"
    )
    if any(os.path.exists(name) and path.samefile(name) for (name,) in own):
        raise UsageError(f"{path} is the library or one of its inputs", "choose another name")
