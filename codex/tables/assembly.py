"""Parts as tables of the result, with their captions and notes."""

import re

from codex.document import Cell, Table
from codex.geometry import Box, x_overlap, y_overlap
from codex.layout.types import Frame, Layout
from codex.tables.cells import build_cells
from codex.tables.legends import CONTINUED, NOTE_MARK, Caption
from codex.tables.parts import Part
from codex.tables.quantities import add_quantities

SUREST = 0.97  # no doubt is seen when a character or a region's edge is wrong
PICTURE_REACH = 4.0  # ems
TRAILING_MARKS = re.compile(rf"(?:(?:{NOTE_MARK.pattern}),?)+(?=$|[\s),;])")


def table_of(part: Part, layout: Layout) -> Table:
    frame, caption = part.region.frame, part.region.caption
    return Table(
        id="",
        label=caption.label.label if caption else None,
        caption=caption_text(caption, layout) if caption else None,
        notes=[layout.text(note) for note in part.notes],
        page=frame.page,
        bbox=frame.on_page(part.region.box),
        cells=build_cells(part.sheet, part.grid, part.texts, frame),
        confidence=_confidence(part),
    )


def table_without_cells(caption: Caption, frame: Frame, layout: Layout) -> Table:
    """Its box is that of the picture next to the caption, or else the caption's own."""
    reach = PICTURE_REACH * caption.lines[0].size
    pictures = [
        box
        for box in map(Box._make, frame.graphics.images.tolist())
        if x_overlap(box, caption.box) > 0 and y_overlap(box, caption.box) > -reach
    ]
    below_first = min(pictures, key=lambda box: box.top < caption.box.top, default=caption.box)
    return Table(
        id="",
        label=caption.label.label,
        caption=caption_text(caption, layout),
        page=frame.page,
        bbox=frame.on_page(below_first),
    )


def caption_text(caption: Caption, layout: Layout) -> str | None:
    text = layout.text(caption.lines)[caption.label.end :].lstrip(" .:|–—")
    return None if not text or CONTINUED.fullmatch(text.rstrip(").]")) else text


def finish(table: Table, number: int) -> None:
    table.id = f"t{number}"
    marks = {mark[0]: i for i, note in enumerate(table.notes) for mark in _defined_marks(note)}
    for cell in table.cells:
        cell.id = f"{table.id}.r{cell.row}.c{cell.col}"
        if marks:
            cell.notes = sorted({marks[mark] for mark in _marks(cell) if mark in marks})
    add_quantities(table.cells)


def _confidence(part: Part) -> float | None:
    doubt = part.grid.doubt
    return None if doubt is None else round(SUREST / (1 + doubt), 3)


def _defined_marks(note: str) -> list[re.Match[str]]:
    """One note may explain several marks: each that opens a word."""
    return [m for m in NOTE_MARK.finditer(note) if not m.start() or note[m.start() - 1] == " "]


def _marks(cell: Cell) -> list[str]:
    return [mark for run in TRAILING_MARKS.findall(cell.text) for mark in NOTE_MARK.findall(run)]
