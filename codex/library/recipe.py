"""A fingerprint of all that decides a result, which tells when a paper must be read again."""

import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import codex
from codex.errors import UsageError
from codex.library.store import Store, transaction
from codex.pipeline.options import Options
from codex.resources import BUILTIN, LIVE, shipped

PROSE = (".md", ".LICENSE")


def recipe_of(options: Options) -> str:
    """The structure's part, then the entities'.

    A result serves any recipe that its own begins with, so `--structure-only` never undoes one.
    """
    data = [
        path
        for folder in (shipped("models", ""), shipped("gazetteers", ""))
        for path in sorted(folder.rglob("*"), key=Path.as_posix)
        if path.is_file() and path.suffix not in PROSE and not path.name.startswith(".")
    ]
    methods = [options.reader, options.labeller, options.tables]
    structure = digest([codex.__version__, *methods, *map(checksum, data)])
    if options.structure_only:
        return structure
    try:
        models = [BUILTIN if name == BUILTIN else checksum(Path(name)) for name in options.models]
        names = [checksum(Path(name)) for name in options.gazetteers]
    except OSError as error:
        raise UsageError(
            f"{error.filename} cannot be read ({error.strerror})",
            "check the path, or give --model builtin",
        ) from error
    graphs = map(graph_stamp, options.graphs)
    return f"{structure}+{digest([options.domain, *models, '', *names, '', *graphs])}"


def graph_stamp(name: str) -> str:
    """A user's graph may be gigabytes, so it is known by when it was last imported or embedded."""
    if name in (BUILTIN, LIVE):
        return name
    from codex.kg.catalog import own_folder

    written = (path.stat().st_mtime_ns for path in own_folder(name).glob("*"))
    return f"{name} {max(written, default=0)}"


def remember(store: Store, options: Options) -> None:
    """Keep the methods, so that a later run that names none does not undo them."""
    methods = {
        "reader": options.reader,
        "labeller": options.labeller,
        "tables": options.tables,
        "models": [name if name == BUILTIN else os.path.abspath(name) for name in options.models],
        "gazetteers": [os.path.abspath(name) for name in options.gazetteers],
        "domain": options.domain,
        "graphs": options.graphs,
    }
    rows = [(name, json.dumps(value)) for name, value in methods.items()]
    with transaction(store):
        store.executemany("INSERT OR REPLACE INTO methods VALUES (?, ?)", rows)


def remembered(store: Store) -> dict[str, Any]:
    return {name: json.loads(value) for name, value in store.execute("SELECT * FROM methods")}


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:12]
