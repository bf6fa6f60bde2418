"""Tables in the format of the ICDAR 2013 Table Competition.

`NAME.pdf` has its cells in `NAME-str.xml` and may have its regions in `NAME-reg.xml`, either of
them gzipped. A name that ends in `a` may have a second, equally valid truth that ends in `b`.
"""

import gzip
import zlib
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from codex.document import Cell, Table
from codex.errors import InputError, UsageError


class Area(NamedTuple):
    """A table's region, in points from the bottom left."""

    page: int
    x0: float
    y0: float
    x1: float
    y1: float


class Truth(NamedTuple):
    tables: list[Table]
    areas: list[Area] | None


def list_documents(folder: Path) -> dict[Path, list[Truth]]:
    """Each PDF under the folder that has a truth, with the truths that count for it."""
    documents = {}
    for pdf in sorted(folder.rglob("*.pdf")):
        names = [pdf.stem, *([pdf.stem[:-1] + "b"] if pdf.stem.endswith("a") else [])]
        if truths := [truth for name in names if (truth := _read_truth(pdf.parent, name))]:
            documents[pdf] = truths
    if not documents:
        raise UsageError(f"{folder} has no PDF beside a -str.xml file", "check the folder")
    return documents


def _read_truth(folder: Path, name: str) -> Truth | None:
    try:
        cells, regions = _root(folder / f"{name}-str.xml"), _root(folder / f"{name}-reg.xml")
        if cells is None:
            return None
        areas = None if regions is None else [_area(node) for node in regions.iter("region")]
        return Truth([_table(node) for node in cells.iter("table")], areas)
    except (OSError, EOFError, zlib.error, etree.XMLSyntaxError, LookupError, ValueError) as error:
        raise InputError(
            f"the truth of {name} is not in the competition's format", "replace or remove it"
        ) from error


def _root(path: Path) -> etree._Element | None:
    zipped = path.with_suffix(".xml.gz")
    if not path.is_file() and not zipped.is_file():
        return None
    data = path.read_bytes() if path.is_file() else gzip.decompress(zipped.read_bytes())
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False))


def _area(region: etree._Element) -> Area:
    box = region.findall("bounding-box")[0].attrib
    return Area(int(region.attrib["page"]), *(float(box[key]) for key in ("x1", "y1", "x2", "y2")))


def _table(table: etree._Element) -> Table:
    regions = table.findall("region")
    cells = []
    for region in regions:
        for cell in region.iter("cell"):
            (row, down), (col, across) = _extent(region, cell, "row"), _extent(region, cell, "col")
            text = cell.findtext("content", "")
            cells.append(Cell(id="", row=row, col=col, row_span=down, col_span=across, text=text))
    return Table(id=table.get("id", ""), page=int(regions[0].attrib["page"]), cells=cells)


def _extent(region: etree._Element, cell: etree._Element, axis: str) -> tuple[int, int]:
    """Start and span. The files give the last row or column, not the one after it."""
    start = int(cell.attrib[f"start-{axis}"])
    last = int(cell.get(f"end-{axis}", str(start)))
    return start + int(region.get(f"{axis}-increment", "0")), last - start + 1
