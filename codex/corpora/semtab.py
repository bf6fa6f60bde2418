"""Tables with gold links, in the layout of the SemTab challenge, as a folder or a tar file.

tables/<id>.csv   row 0 is the header
cea_gt.csv        table, row, column, accepted identifiers with spaces between
cea_nil.csv       the same, for cells whose entity the graph lacks
cta_gt.csv        table, column, class
cpa_gt.csv        table, subject column, other column, property
captions.csv      table, caption
"""

import csv
import tarfile
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path, PurePosixPath

from codex.document import Table
from codex.errors import InputError
from codex.pipeline.sheets import table_of


@dataclass
class GoldTable:
    id: str
    rows: list[list[str]]
    caption: str | None = None
    cells: dict[tuple[int, int], set[str]] = field(default_factory=dict)  # empty for "no link"
    types: dict[int, set[str]] = field(default_factory=dict)
    properties: dict[tuple[int, int], set[str]] = field(default_factory=dict)

    def table(self) -> Table:
        return table_of(self.rows, "t0", header_rows=1, caption=self.caption)


def read_semtab(path: Path) -> list[GoldTable]:
    try:
        files = {
            name: list(csv.reader(StringIO(data.decode("utf-8-sig"), newline="")))
            for name, data in _files(path).items()
        }
        gold = {name.name: rows for name, rows in files.items() if name.parent.name != "tables"}
        tables = {
            name.stem: GoldTable(name.stem, rows)
            for name, rows in sorted(files.items())
            if name.parent.name == "tables"
        }
        for name, row, col, accepted in gold["cea_gt.csv"]:
            tables[name].cells[int(row), int(col)] = set(accepted.split())
        for name, row, col, _ in gold.get("cea_nil.csv", ()):
            tables[name].cells.setdefault((int(row), int(col)), set())
        for name, col, accepted in gold.get("cta_gt.csv", ()):
            tables[name].types.setdefault(int(col), set()).update(accepted.split())
        for name, subject, col, accepted in gold.get("cpa_gt.csv", ()):
            pair = int(subject), int(col)
            tables[name].properties.setdefault(pair, set()).update(accepted.split())
        for name, caption in gold.get("captions.csv", ()):
            tables[name].caption = caption
    except (tarfile.TarError, csv.Error, KeyError, ValueError) as error:
        raise InputError(
            f"{path} is not in SemTab's layout", "give a folder or tar with tables/ and cea_gt.csv"
        ) from error
    return list(tables.values())


def _files(path: Path) -> dict[PurePosixPath, bytes]:
    if path.is_dir():
        found = [*path.glob("*.csv"), *path.glob("tables/*.csv")]
        return {
            PurePosixPath(file.relative_to(path).as_posix()): file.read_bytes() for file in found
        }
    with tarfile.open(path) as archive:
        return {
            PurePosixPath(member.name): file.read()
            for member in archive
            if member.name.endswith(".csv") and (file := archive.extractfile(member))
        }
