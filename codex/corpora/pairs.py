"""A folder of articles, each as `<id>.pdf` beside `<id>.xml` or `<id>.xml.gz`."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from codex.errors import UsageError

INDEX = "index.tsv"
JATS_ENDINGS = (".xml", ".xml.gz", ".nxml", ".jats.xml")
FREE_LICENCE = re.compile(r"CC-BY(-[\d.]+)?|CC0(-1\.0)?|public-domain")


class Pair(NamedTuple):
    """An article and its truth. The rest comes from the folder's index, if it has one."""

    id: str
    pdf: Path
    truth: Path
    split: str | None = None
    publisher: str | None = None
    licence: str | None = None
    source: str | None = None  # the article whose words a typeset paper has

    @property
    def shippable(self) -> bool:
        """Whether a model that ships may learn from it: freely licensed and not held out."""
        return self.split == "train" and bool(FREE_LICENCE.fullmatch(self.licence or ""))


def list_pairs(
    folder: Path, split: str | None = None, endings: tuple[str, ...] = JATS_ENDINGS
) -> list[Pair]:
    """The PDFs that have a truth file with one of `endings`, by name."""
    index = _read_index(folder / INDEX)
    pairs = []
    for pdf in sorted(folder.glob("*.pdf")):
        row = index.get(pdf.stem, {})
        truths = [path for ending in endings if (path := folder / (pdf.stem + ending)).is_file()]
        if truths and split in (None, row.get("split")):
            pairs.append(Pair(pdf.stem, pdf, truths[0], *map(row.get, Pair._fields[3:])))
    if not pairs:
        raise UsageError(
            f"{folder} has no PDF beside a {endings[0]} file of the same name"
            + (f" that {INDEX} puts in the split {split}" if split else ""),
            "check the folder" + (" or leave out --split" if split else ""),
        )
    return pairs


def _read_index(path: Path) -> dict[str, dict[str, str]]:
    if not path.is_file():
        return {}
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["id"]: row for row in rows if "id" in row}
