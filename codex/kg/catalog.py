"""The graphs that this user has, by name."""

import re
from functools import lru_cache
from pathlib import Path

from codex.errors import UsageError
from codex.kg.store import HEADER, Graph
from codex.resources import BUILTIN, LIVE, home, shipped

NAME = re.compile(r"\w[\w.-]{0,63}")


def graph_names() -> list[str]:
    return [BUILTIN, *sorted(path.parent.name for path in home().glob(f"graphs/*/{HEADER}"))]


def own_folder(name: str) -> Path:
    """Where a graph that the user may change is, or would be."""
    if name.lower() in (BUILTIN, LIVE):
        raise UsageError(f"the graph {name} cannot be changed", "choose another name")
    if not NAME.fullmatch(name):
        raise UsageError(f"{name!r} is no name for a graph", "use letters, digits, - and _")
    return home() / "graphs" / name


def folder_of(name: str) -> Path:
    if name == BUILTIN:
        return shipped("gazetteers", BUILTIN)
    if name not in graph_names():
        raise UsageError(
            f"there is no graph named {name!r}",
            f"choose from {', '.join(graph_names())}, or import one with `codex kg add`",
        )
    return own_folder(name)


def open_graph(name: str) -> Graph:
    """The same object each time, until the graph is imported again."""
    folder = folder_of(name)
    return _opened(folder, (folder / HEADER).stat().st_mtime_ns)


@lru_cache(maxsize=16)
def _opened(folder: Path, _written: int) -> Graph:
    return Graph(folder)
