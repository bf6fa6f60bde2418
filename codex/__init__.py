"""Turn scientific PDFs into knowledge.

>>> paper = codex.extract("paper.pdf")
>>> paper.metadata.title
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from codex.document import Document as Document
    from codex.errors import CodexError as CodexError
    from codex.pipeline.api import Outcome as Outcome
    from codex.pipeline.api import extract as extract
    from codex.pipeline.api import extract_many as extract_many
    from codex.pipeline.api import link as link
    from codex.pipeline.saved import load as load
    from codex.pipeline.saved import save as save

__version__ = "0.1.0"

# Each name is imported on first use, so that `import codex` costs nothing.
_HOMES = {
    "CodexError": "codex.errors",
    "Document": "codex.document",
    "Outcome": "codex.pipeline.api",
    "extract": "codex.pipeline.api",
    "extract_many": "codex.pipeline.api",
    "link": "codex.pipeline.api",
    "load": "codex.pipeline.saved",
    "save": "codex.pipeline.saved",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'codex' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*_HOMES, "__version__"]
