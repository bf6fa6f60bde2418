"""Where the shipped models and gazetteers are, and the user's own."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Literal

BUILTIN = "builtin"
"""The name of the shipped entity model, and of the shipped graph."""
LIVE = "wikidata"
"""The name of the graph that stands for Wikidata's API."""


def shipped(folder: Literal["models", "gazetteers"], name: str) -> Path:
    """A wheel has these folders inside the package; a checkout has them beside it."""
    package = Path(str(files("codex")))
    return (package if (package / folder).is_dir() else package.parent) / folder / name


def home() -> Path:
    """The folder of the user's own graphs and feedback."""
    from platformdirs import user_data_path

    chosen = os.environ.get("CODEX_SCI_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("codex-sci", appauthor=False)
