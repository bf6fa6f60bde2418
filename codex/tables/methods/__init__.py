"""The ways to cut a table's words into cells.

Each is a module with a function `cut`, and its name in `codex.choices.TableMethod`.
"""

from collections.abc import Callable
from importlib import import_module

from codex.tables.grid import Grid
from codex.tables.sheet import Sheet

Method = Callable[[Sheet], Grid]


def method_named(name: str) -> Method:
    cut: Method = import_module(f"{__name__}.{name}").cut
    return cut
