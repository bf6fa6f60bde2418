"""The output formats. Each is one module, imported when first used, and one line of `FORMATS`."""

from __future__ import annotations

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from codex.errors import UsageError

if TYPE_CHECKING:
    from codex.document import Document


class Original(NamedTuple):
    """The PDF that a document came from, for outputs that show its pages."""

    data: bytes
    password: str | None = None


class Pictures(NamedTuple):
    """What an illustrated format may show."""

    original: Original | None
    figure_files: dict[str, str]  # figure id -> the name of its PNG, beside the output


@dataclass(frozen=True)
class Format:
    """An output format.

    Its writer takes a document, and `Pictures` too if `illustrated`. It returns text or bytes;
    if `several`, a text for each file, keyed by what goes between the stem and the ending.
    """

    name: str
    ending: str
    writer: str  # "module.function" in this package
    summary: str
    illustrated: bool = False
    several: bool = False
    binary: bool = False

    def files(
        self, document: Document, stem: str, original: Original | None = None, images: bool = False
    ) -> dict[str, bytes]:
        """The name and content of each file. `images` adds a PNG for each figure of `original`."""
        module, function = self.writer.split(".")
        write = getattr(import_module(f"{__name__}.{module}"), function)
        written = write(document, Pictures(original, {})) if self.illustrated else write(document)
        parts = written if self.several else {"": written}
        return {
            stem + part + self.ending: content if self.binary else content.encode()
            for part, content in parts.items()
        }

    def stream(self, document: Document, original: Original | None = None) -> bytes:
        """The whole output in one piece; several files come with an empty line between them."""
        return b"\r\n".join(self.files(document, "", original).values())


FORMATS = {
    entry.name: entry
    for entry in (
        Format("json", ".json", "native.to_json", "the whole result"),
        Format("md", ".md", "markdown.to_markdown", "Markdown", illustrated=True),
    )
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise UsageError(f"there is no format {name!r}", f"choose from {', '.join(FORMATS)}")
    return FORMATS[name]


def format_of(file_name: str) -> Format | None:
    """The format that a file name asks for. The longest ending wins: `.csl.json` over `.json`."""
    fitting = [entry for entry in FORMATS.values() if file_name.lower().endswith(entry.ending)]
    return max(fitting, key=lambda entry: len(entry.ending), default=None)
