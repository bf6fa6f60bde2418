"""Where the shipped models and gazetteers are."""

from importlib.resources import files
from pathlib import Path
from typing import Literal

BUILTIN = "builtin"
"""The name of the shipped entity model, and of the shipped graph."""


def shipped(folder: Literal["models", "gazetteers"], name: str) -> Path:
    """A wheel has these folders inside the package; a checkout has them beside it."""
    package = Path(str(files("codex")))
    return (package if (package / folder).is_dir() else package.parent) / folder / name
