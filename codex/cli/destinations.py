"""Where results go: standard output, one file, or a folder."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from codex.cli.messages import printable, say
from codex.errors import OutputError, UsageError
from codex.export import FORMATS, Format, format_named, format_of
from codex.pipeline.inputs import Found
from codex.pipeline.naming import as_disks_compare, output_stems
from codex.writing import write_files

FILE_ENDING = re.compile(r"[^/\\.]\.[A-Za-z]{1,6}\Z")
FIRST_PART = ".t0"  # of a format that writes a file for each table


class Stream:
    """Standard output, with the inputs and their formats one after another."""

    def __init__(self, inputs: Sequence[Found], formats: list[Format]) -> None:
        self.formats = formats or [FORMATS["json"]]
        self.stems: Sequence[Path | None] = [None] * len(inputs)
        alone = len(inputs) == len(self.formats) == 1 and not sys.stdout.isatty()
        for output in self.formats:
            if output.binary and not alone:
                raise UsageError(f"{output.name} is not text", "name a file or folder with -o")

    def has(self, stem: Path | None) -> bool:
        return False

    def write(self, stem: Path | None, files: dict[str, bytes]) -> None:
        for data in files.values():
            if sys.stdout.isatty():
                print(*map(printable, data.decode().splitlines()), sep="\n")
            else:
                sys.stdout.buffer.write(data)
        sys.stdout.flush()


class Folder:
    """Files named after their inputs."""

    def __init__(self, folder: Path, inputs: Sequence[Found], formats: list[Format]) -> None:
        check_writable(folder)
        # Formats with a known file name are written last, as the sign that an input is done.
        self.formats = sorted(formats or [FORMATS["json"]], key=lambda output: not output.several)
        self.stems: Sequence[Path | None] = [folder / stem for stem in output_stems(inputs)]
        self._inputs = {identity(found.path) for found in inputs} - {None}
        self._written: set[str] = set()

    def has(self, stem: Path | None) -> bool:
        """Whether an earlier run wrote this input's files."""
        assert stem
        sure = [output for output in self.formats if not output.several]
        names = [output.ending for output in sure] or [FIRST_PART + self.formats[0].ending]
        present = {identity(self.place(stem, stem.name + name)) for name in names}
        return None not in present and present.isdisjoint(self._inputs)

    def place(self, stem: Path, name: str) -> Path:
        return stem.with_name(name)

    def write(self, stem: Path | None, files: dict[str, bytes]) -> None:
        assert stem
        placed = {self.place(stem, name): data for name, data in files.items()}
        for path in placed:
            if identity(path) in self._inputs:
                raise OutputError(f"{path} is an input, and stays as it is", "choose another -o")
            if as_disks_compare(path) in self._written:
                raise OutputError(f"{path} belongs to another input", "rename one of the two")
        write_files(placed)
        self._written.update(map(as_disks_compare, placed))


class File(Folder):
    """One input in one format, under the name that the user gave."""

    def __init__(self, path: Path, inputs: Sequence[Found], formats: list[Format]) -> None:
        if len(inputs) > 1 or len(formats) > 1:
            raise UsageError(
                f"{path} can hold one input in one format", "give -o a folder, or leave it out"
            )
        output = format_for(path, formats[0] if formats else None)
        super().__init__(path.parent, inputs, [output])
        if identity(path) in self._inputs:
            raise UsageError(f"{path} is the input, and stays as it is", "choose another -o")
        self._path = path
        ending = output.ending if path.name.lower().endswith(output.ending) else path.suffix
        self.stems = [path.with_name(path.name[: -len(ending)] or path.name)]

    def place(self, stem: Path, name: str) -> Path:
        return self._path if name == stem.name + self.formats[0].ending else stem.with_name(name)

    def write(self, stem: Path | None, files: dict[str, bytes]) -> None:
        assert stem
        ending = self.formats[0].ending
        parts = [name for name in files if name.endswith(ending)]
        if len(parts) == 1:
            files[stem.name + ending] = files.pop(parts[0])
        super().write(stem, files)
        if len(parts) != 1:
            say(self._path, f"written as {', '.join(parts)}" if parts else "no table to write")


def choose_destination(
    output: str | None, inputs: Sequence[Found], names: Sequence[str]
) -> Stream | Folder:
    formats = [format_named(name) for name in dict.fromkeys(names)]
    if output is None or output in ("-", "/dev/stdout"):
        return Stream(inputs, formats)
    if not output:  # most likely a shell variable that was never set
        raise UsageError("-o is empty", "name a file or folder")
    path = Path(output).expanduser()
    if FILE_ENDING.search(output) and not os.path.isdir(path):
        return File(path, inputs, formats)
    return Folder(path, inputs, formats)


def format_for(path: Path, asked: Format | None) -> Format:
    implied = format_of(path.name)
    if asked and (implied is None or asked.ending.endswith(implied.ending)):
        return asked
    if asked and implied:
        raise UsageError(f"{path} is no name for {asked.name}", f"end it in {asked.ending}")
    if implied is None:
        endings = " ".join(output.ending for output in FORMATS.values())
        raise UsageError(
            f"no format ends in {path.suffix}", f"use one of {endings}, or / for a folder"
        )
    return implied


def check_writable(folder: Path) -> None:
    """Refuse at the start what would fail for every input."""
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    if not os.path.isdir(nearest):
        raise UsageError(f"{nearest} is not a folder", "give -o a folder, or a name like a.json")
    if not os.access(nearest, os.W_OK):
        raise OutputError(f"{nearest} cannot be written to", "choose another -o")


def identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of a file; None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
