"""The text files of a corpus as it is distributed: loose, packed, or in archives."""

import io
import tarfile
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from codex.corpora.files import UNPACK, read_packed
from codex.errors import InputError


class File(NamedTuple):
    name: str  # without .gz or .xz; an archive is like a folder
    data: bytes

    def text(self) -> str:
        try:
            return self.data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise InputError(f"{self.name} is not UTF-8 text", "save it as UTF-8") from error

    def lines(self) -> Iterator[tuple[str, str]]:
        """Each line after its place, as errors name it."""
        for number, line in enumerate(self.text().split("\n"), 1):
            yield f"{self.name}, line {number}", line.removesuffix("\r")


def files_in(path: Path) -> list[File]:
    """In order of their names, without hidden files."""
    paths = [each for each in path.rglob("*") if each.is_file()] if path.is_dir() else [path]
    found = (file for each in paths for file in _unpacked(each))
    return sorted(file for file in found if not PurePosixPath(file.name).name.startswith("."))


def files_named(path: Path, *patterns: str) -> list[File]:
    """Those whose names end as one of the patterns. Each pattern must fit some file."""
    files, chosen = files_in(path), []
    for pattern in patterns:
        fitting = [file for file in files if fnmatch(f"/{file.name}", f"*/{pattern}")]
        if not fitting:
            raise InputError(f"{path} holds no {pattern}", "give the corpus's folder")
        chosen += fitting
    return chosen


def _unpacked(path: Path) -> Iterator[File]:
    data = read_packed(path)
    name = (path.with_suffix("") if path.suffix in UNPACK else path).as_posix()
    try:
        if name.endswith((".tar", ".tgz")):
            with tarfile.open(fileobj=io.BytesIO(data)) as tar:
                for member in filter(tarfile.TarInfo.isfile, tar):
                    if content := tar.extractfile(member):
                        yield File(f"{name}/{member.name}", content.read())
        elif name.endswith(".zip"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                for entry in archive.infolist():
                    if not entry.is_dir():
                        yield File(f"{name}/{entry.filename}", archive.read(entry))
        else:
            yield File(name, data)
    except (tarfile.TarError, zipfile.BadZipFile, EOFError) as error:
        raise InputError(f"{path} cannot be unpacked", "replace or remove it") from error
