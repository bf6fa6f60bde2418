"""TrueViz, the format of GROTOAP and GROTOAP2: characters in words, lines and labelled zones."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from codex.corpora.files import Element, read_xml
from codex.errors import InputError, UsageError
from codex.geometry import Box, Boxes, Ints

ENDINGS = (".cxml", ".xml", ".cxml.gz", ".xml.gz")


@dataclass(frozen=True)
class TruePage:
    """The characters of a page as columns, without white space."""

    text: list[str]
    box: Boxes
    units: Ints  # for each character: the numbers of its word, line and zone on the page
    labels: list[str]  # of the zones, in lower case


def list_truths(folder: Path) -> dict[Path, Path | None]:
    """The truth files at any depth, each with the PDF of the same name if there is one."""
    files = sorted(folder.rglob("*"))
    pdfs = {path.stem: path for path in files if path.suffix == ".pdf"}
    truths = {}
    for path in files:
        for ending in filter(path.name.endswith, ENDINGS):
            name = path.name.removesuffix(ending)
            beside = path.with_name(f"{name}.pdf")
            truths[path] = beside if beside.is_file() else pdfs.get(name)
    if not truths:
        raise UsageError(f"{folder} has no .cxml or .xml file", "check the folder")
    return truths


def read_trueviz(path: Path) -> list[TruePage]:
    root = read_xml(path)
    if root.tag != "Document":
        raise InputError(f"{path.name} is not a TrueViz document", "replace or remove it")
    try:
        return [_page(page) for page in root.iter("Page")]
    except ValueError as error:
        raise InputError(f"{path.name} has a broken box", "replace or remove it") from error


def _page(page: Element) -> TruePage:
    zones = page.findall("Zone")
    lines = [(line, z) for z, zone in enumerate(zones) for line in zone.iter("Line")]
    words = [(word, n, z) for n, (line, z) in enumerate(lines) for word in line.iter("Word")]
    text, boxes, units = [], [], []
    for number, (word, line, zone) in enumerate(words):
        for character in word.iter("Character"):
            if value := _value(character, "GT_Text").strip():
                text.append(value)
                boxes.append(_box(character))
                units.append((number, line, zone))
    labels = [_value(zone, "Classification/Category").lower() or "unknown" for zone in zones]
    return TruePage(
        text, np.array(boxes).reshape(-1, 4), np.array(units, int).reshape(-1, 3), labels
    )


def _value(node: Element, path: str) -> str:
    return next((child.get("Value", "") for child in node.iterfind(path)), "")


def _box(character: Element) -> Box:
    """Its corners are given as two vertices or as four."""
    xs, ys = ([float(v.get(axis, "")) for v in character.iter("Vertex")] for axis in "xy")
    return Box(min(xs), min(ys), max(xs), max(ys))
