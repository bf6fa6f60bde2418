"""Telling tables from charts, lists, equations and prose that happen to line up."""

import re
from itertools import compress

import numpy as np

from codex.document import Label
from codex.geometry import centred_in, x_overlap
from codex.layout.cues import EQUATION_NUMBER
from codex.tables.grid import Grid
from codex.tables.regions import Region
from codex.tables.sheet import Sheet
from codex.tables.strips import NOT_TABULAR, label_share

DIGIT = re.compile(r"\d")
LIST_MARK = re.compile(r"[\[(]?(?:\d{1,3}|[a-zA-Z]|[ivx]+)[.)\]]|[^\w]|\[\w+\]")
GLOSSARY = re.compile(r"(?i)(?:list of )?(?:abbreviations|nomenclature|glossary)\b")
BRACKET_PIECE = re.compile("[⎛-⎭]")  # of a matrix
MOST_DOUBT = 0.6
FEW_MARKS = 12
AIRIEST_ROW = 5.0  # ems
MARK_SIZE = 2.0  # ems; a drawing this small is a tick or a bullet in a cell


def captioned(region: Region) -> bool:
    return region.caption is not None and region.caption.label.kind == "table"


def could_be_table(region: Region) -> bool:
    """What can be told before the cells are known."""
    if captioned(region):
        return True
    lines = region.lines
    labelled = label_share(lines, {Label.TABLE})
    if _drawn_share(region) > 0.05 or (region.caption and labelled < 0.5 and region.rules < 3):
        return False
    if region.rules < 3 and label_share(lines, NOT_TABULAR) > 0.5:
        return False
    pictured = label_share(lines, {Label.FIGURE}) > 0.7
    # The ticks of charts that stand one over the other line up, with the plots between them.
    airy = region.box.height > AIRIEST_ROW * region.em * len(region.strips)
    if pictured and (airy or (region.rules < 3 and _in_figure(region))):
        return False
    if labelled < 0.5 and _marks_in(region) > max(len(lines), FEW_MARKS):
        return False
    parted = sum(strip.parted for strip in region.strips)
    return parted > 1 and (region.rules > 1 or parted >= max(3, len(region.strips) / 2))


def is_table(region: Region, sheet: Sheet, grid: Grid, texts: list[str]) -> bool:
    labelled = label_share(region.lines, {Label.TABLE}) > 0.7
    if captioned(region):
        return grid.height > 1 and (grid.width > 1 or labelled)
    trusted = labelled and not region.caption
    doubtful = (grid.doubt or 0) > (MOST_DOUBT if trusted else MOST_DOUBT / 2)
    if (
        min(grid.width, grid.height) < 2
        or len(texts) < 4
        or doubtful
        or _is_list(grid, texts)
        or (region.rules < 3 and _is_equation(grid, texts))
    ):
        return False
    filled = len(texts) / (grid.width * grid.height)
    if region.caption and not labelled and filled < 0.8:  # a figure's
        return False
    if region.rules > 2:
        return filled > (0.25 if labelled else 0.45) and (labelled or len(texts) > 5)
    wordy = sum(len(text) > 40 for text in texts) / len(texts)
    if region.rules == 2 or sheet.walled.sum() > 0.8 * (len(texts) - grid.height) > 3:
        return filled > 0.55 and (labelled or wordy < 0.4)
    figures = sum(len(DIGIT.findall(text)) > len(text) / 3 for text in texts) / len(texts)
    if labelled:
        return grid.height > 2 and filled > 0.6 and len(texts) > 6
    return grid.height > 2 and filled > 0.7 and wordy < 0.25 and figures > 0.3 and len(texts) > 9


def _is_list(grid: Grid, texts: list[str]) -> bool:
    """Bullets or numbers with their items, or a glossary."""
    first = [text for text, col in zip(texts, grid.slots[:, 0].tolist(), strict=True) if not col]
    marks = sum(bool(LIST_MARK.fullmatch(text)) for text in first)
    return grid.width == 2 and (marks > 0.6 * len(first) or bool(GLOSSARY.match(texts[0])))


def _is_equation(grid: Grid, texts: list[str]) -> bool:
    last = [text for text, end in zip(texts, grid.slots[:, 2], strict=True) if end == grid.width]
    numbered = all(map(EQUATION_NUMBER.fullmatch, last))
    return numbered or any(map(BRACKET_PIECE.search, texts))


def _in_figure(region: Region) -> bool:
    """Whether the nearest prose or caption below it is a figure's caption."""
    scene, box = region.scene, region.box
    stops = [(line.box, False) for line in compress(scene.lines, scene.running)]
    stops += [(caption.box, caption.label.kind == "figure") for caption in scene.captions]
    stops = sorted((s for s in stops if x_overlap(s[0], box) > 0), key=lambda s: s[0].bottom)
    return next((figure for stop, figure in stops if stop.top > box.bottom), False)


def _marks_in(region: Region) -> int:
    """The points and bars of a chart."""
    return int(centred_in(region.frame.graphics.curves, region.box).sum())


def _drawn_share(region: Region) -> float:
    """How much of the region is under pictures and curves; a frame around it does not count."""
    graphics, box = region.frame.graphics, region.box
    drawings = np.vstack([graphics.curves, graphics.images])
    extents = drawings[:, 2:] - drawings[:, :2]
    large = extents.min(axis=1) > MARK_SIZE * region.em
    areas = extents.prod(axis=1) / (box.width * box.height)
    return float(areas[large & centred_in(drawings, box) & (areas < 0.95)].sum())
