"""Finding the files that a user means, and reading one."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, NamedTuple

from codex.errors import InputError, LimitError
from codex.pipeline.limits import MAX_BYTES, MEGABYTE

Readable = str | os.PathLike[str] | bytes | BinaryIO

ENDINGS = (".pdf", ".txt")
UNNAMED = "document.pdf"
PIECE = MEGABYTE


@dataclass(frozen=True)
class Content:
    data: bytes = field(repr=False)
    name: str

    def __str__(self) -> str:
        return self.name


class Found(NamedTuple):
    path: Path
    relative: Path  # to the folder that it was found in; just its name if it was given itself


def read_input(source: Readable | Content) -> Content:
    if isinstance(source, str | os.PathLike):
        content = read_path(Path(source).expanduser())
    else:
        content = source if isinstance(source, Content) else hold(source)
    check_size(len(content.data))
    return content


def hold(source: bytes | BinaryIO) -> Content:
    """Bytes or an open file, in a form that can go to another process."""
    if isinstance(source, bytes | bytearray | memoryview):
        return Content(bytes(source), UNNAMED)
    if isinstance(source, io.TextIOBase):
        raise InputError("the file is open as text", 'open it with "rb", or give its path')
    name = getattr(source, "name", None)
    # In pieces, and no further than just past the limit: a pipe does not say how much it holds.
    data = bytearray()
    while len(data) <= MAX_BYTES and (piece := source.read(PIECE)):
        data += piece
    return Content(bytes(data), name_of(Path(name)) if isinstance(name, str) else UNNAMED)


def read_path(path: Path) -> Content:
    check_path(path)
    with explained(path), path.open("rb") as file:
        return hold(file)


def check_path(path: Path) -> None:
    """Refuse what can be refused without reading."""
    with explained(path):
        check_size(path.stat().st_size)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        if path.parts[:1] in (("http:",), ("https:",)):
            raise InputError("web addresses are not fetched", "download the file first") from error
        raise InputError("no such file or folder", "check the path") from error
    except IsADirectoryError as error:
        raise InputError("it is a folder", "give one of its files") from error
    except OSError as error:
        raise InputError(
            f"it cannot be read ({error.strerror})", "check the path and its permissions"
        ) from error


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise LimitError(
            f"the file is over the limit of {MAX_BYTES // MEGABYTE:,} MB", "split it into parts"
        )


def name_of(path: Path) -> str:
    """A file's name as valid Unicode, which a name from an old disk need not be."""
    return os.fsencode(path.name).decode(errors="replace")


def find_inputs(
    paths: Iterable[Path], avoid: Path | None = None, endings: tuple[str, ...] = ENDINGS
) -> list[Found]:
    """Each file once, with folders searched in name order, all but the sub-folder `avoid`."""
    found: dict[str, Found] = {}
    for given in paths:
        if os.path.isdir(given):
            files = [Found(path, path.relative_to(given)) for path in search(given, avoid, endings)]
        else:
            files = [Found(given, Path(given.name))]
        for file in files:
            found.setdefault(os.path.abspath(file.path), file)
    return list(found.values())


def search(folder: Path, avoid: Path | None, endings: tuple[str, ...] = ENDINGS) -> Iterator[Path]:
    """Files with these endings at any depth, but none that is hidden or under a linked folder."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder  # reading it will fail too, and say why
        return
    for entry in entries:
        path = Path(entry.path)
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            if avoid is None or path.resolve() != avoid.resolve():
                yield from search(path, avoid, endings)
        elif entry.name.lower().endswith(endings):
            yield path
