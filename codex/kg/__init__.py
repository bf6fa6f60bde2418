"""Knowledge graphs: the store on disk, and looking names up in it."""

from functools import cache

from codex.errors import UsageError
from codex.kg.store import Graph
from codex.resources import BUILTIN, shipped


@cache
def open_graph(name: str) -> Graph:
    if name != BUILTIN:
        raise UsageError(f"there is no graph named {name!r}", f"choose {BUILTIN}")
    return Graph(shipped("gazetteers", BUILTIN))
