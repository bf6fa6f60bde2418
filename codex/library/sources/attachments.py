"""Finding an attached PDF from a path that some program wrote, perhaps on another machine."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import unquote

from codex.library.sources import Source

WEB = re.compile(r"(?:https?|ftp)\\?://", re.IGNORECASE)
FILE_URL = re.compile(r"file:(?://(?:localhost)?)?(?:/(?=[A-Za-z]:))?", re.IGNORECASE)
ENDNOTE = "internal-pdf://"


class Finder:
    def __init__(self, source: Source, *folders: Path) -> None:
        self._home = source.path.parent
        self._base = [source.base] if source.base else []
        self._folders = [*self._base, *folders, self._home]
        # EndNote keeps the files of Name.enl in Name.Data/PDF.
        self._endnote = [
            folder
            for root in self._folders
            for pattern in ("*.Data/PDF", "PDF")
            for folder in sorted(root.glob(pattern))
        ]

    def find(self, readings: Sequence[str]) -> Path | None:
        """The reading that exists, or else the first, to be reported. None if none is a PDF's."""
        names = [name for name in readings if is_pdf(name)]
        for places in (self._places, self._moved):
            for name in names:
                for path in places(plain(name)):
                    if found := on_disk(path):
                        return Path(os.path.abspath(found))
        return Path(os.path.abspath(next(self._places(plain(names[0]))))) if names else None

    def _places(self, name: str) -> Iterator[Path]:
        if name.startswith(ENDNOTE):
            name = name.removeprefix(ENDNOTE)
            for folder in (*self._endnote, *self._folders):
                yield from (folder / name, folder / unquote(name))
            return
        yield from (folder / os.path.expanduser(name) for folder in self._folders)  # noqa: PTH111
        if name.count("/") > 1:
            yield Path("/", name)  # Mendeley leaves out the first slash

    def _moved(self, name: str) -> Iterator[Path]:
        """The end of the path, in case the library was copied here with its folders.

        Many files are called fulltext.pdf, so a bare name counts only in the base folder.
        """
        parts = [part for part in name.split("/") if part]
        for start in range(1, len(parts)):
            folders = self._folders if start < len(parts) - 1 else self._base
            yield from (folder.joinpath(*parts[start:]) for folder in folders)


def is_pdf(name: str) -> bool:
    return name.strip().lower().endswith(".pdf") and not WEB.search(name)


def plain(name: str) -> str:
    name = name.strip()
    if url := FILE_URL.match(name):
        name = unquote(name[url.end() :]).replace("\0", "")
    return name.replace("\\", "/")


def on_disk(path: Path) -> str | None:
    """A Mac writes an accent apart from its letter, and other systems tell the two ways apart."""
    name = str(path)
    spellings = (name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name))
    return next(filter(os.path.isfile, dict.fromkeys(spellings)), None)
