"""Telling tables from charts, lists, equations and prose that happen to line up."""

import re

import numpy as np

from codex.document import Label
from codex.geometry import centred_in
from codex.tables.grid import Grid
from codex.tables.regions import Region

NOT_TABULAR = frozenset(
    (Label.EQUATION, Label.REFERENCE, Label.AUTHOR, Label.AFFILIATION, Label.METADATA,
     Label.ABSTRACT, Label.KEYWORDS, Label.TITLE, Label.FURNITURE)
)  # fmt: skip
DIGIT = re.compile(r"\d")
LIST_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[a-zA-Z]|[ivx]+)[.)\]]|[^\w]|\[\w+\]")
MARK_SIZE = 2.0  # ems; a drawing this small is a tick or a bullet in a cell


def captioned(region: Region) -> bool:
    return region.caption is not None and region.caption.label.kind == "table"


def could_be_table(region: Region) -> bool:
    """What can be told before the cells are known."""
    if captioned(region):
        return True
    if _drawn_share(region) > 0.05 or (
        region.caption and _share(region, {Label.TABLE}) < 0.5 and region.rules < 3
    ):
        return False
    if region.rules < 3 and _share(region, NOT_TABULAR) > 0.5:
        return False
    parted = sum(strip.parted for strip in region.strips)
    return region.rules > 1 or (parted >= 3 and parted >= len(region.strips) / 2)


def is_table(region: Region, grid: Grid, texts: list[str]) -> bool:
    if grid.width < 2 or grid.height < 2:
        return False
    if captioned(region):
        return True
    filled = float((grid.occupants() >= 0).mean())
    first = [text for text, col in zip(texts, grid.slots[:, 0].tolist(), strict=True) if not col]
    if grid.width == 2 and sum(bool(LIST_MARK.fullmatch(text)) for text in first) > 0.6 * len(
        first
    ):
        return False
    if region.rules > 2:
        return filled > 0.35
    wordy = sum(len(text) > 40 for text in texts) / len(texts)
    if region.rules == 2:
        return filled > 0.55 and wordy < 0.4
    figures = sum(len(DIGIT.findall(text)) > len(text) / 3 for text in texts) / len(texts)
    labelled = _share(region, {Label.TABLE}) > 0.7
    return (
        grid.height > 2
        and filled > 0.7
        and (labelled or (wordy < 0.25 and figures > 0.3 and len(texts) > 9))
    )


def _share(region: Region, labels: frozenset[Label] | set[Label]) -> float:
    lines = region.lines
    return sum(len(line.text) for line in lines if line.label in labels) / sum(
        len(line.text) for line in lines
    )


def _drawn_share(region: Region) -> float:
    """How much of the region is under pictures and curves; a frame around it does not count."""
    graphics, box = region.frame.graphics, region.box
    drawings = np.vstack([graphics.curves, graphics.images])
    extents = drawings[:, 2:] - drawings[:, :2]
    large = extents.min(axis=1) > MARK_SIZE * region.strips[0].em
    areas = extents.prod(axis=1) / (box.width * box.height)
    return float(areas[large & centred_in(drawings, box) & (areas < 0.95)].sum())
