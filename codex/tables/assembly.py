"""Parts into whole tables, with their captions and notes."""

import re

from rapidfuzz.fuzz import ratio

from codex.document import Cell, Label, Table
from codex.geometry import Box, x_overlap, y_overlap
from codex.layout.types import Frame, Layout
from codex.tables.cells import build_cells
from codex.tables.legends import CONTINUED, NOTE_MARK, Caption
from codex.tables.parts import Part
from codex.tables.quantities import add_quantities

SUREST, DOUBT_COST = 0.97, 1.0
PICTURE_REACH = 4.0  # ems
SAME_HEADER = 90  # per cent alike
CONTINUES = re.compile(
    r"[(\[]?\b(?:continued|continues|cont\.|cont'd)\W*(?:(?:on|from) .{0,20})?$", re.I
)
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
    return layout.text(caption.lines)[caption.label.end :].lstrip(" .:|–—") or None


def continues(earlier: Part, part: Part, table: Table, following: Table) -> bool:
    """Whether a part goes on with the table whose last part is `earlier`."""
    before, after = earlier.region, part.region
    if after.frame.page - before.frame.page > 1 or _width(table) != _width(following):
        return False
    if following.label:
        said = CONTINUED.match(following.caption or "") or CONTINUES.search(following.caption or "")
        repeated = following.caption in (None, table.caption) and before.frame is not after.frame
        return _same_label(table, following) and bool(said or repeated)
    if before.frame.page == after.frame.page:
        return False
    ends_page = not _text_between(earlier, before.box.bottom, before.frame.height)
    return (
        ends_page
        and not _text_between(part, 0, after.box.top)
        and (
            _repeats_header(table, following)
            or abs(before.box.width - after.box.width) < 0.05 * before.box.width
        )
    )


def extend(table: Table, following: Table) -> None:
    """Append the rows of a continuation, without the header that it repeats."""
    height = max(cell.row + cell.row_span for cell in table.cells)
    if table.confidence and following.confidence:
        share = len(following.cells) / (len(table.cells) + len(following.cells))
        table.confidence = round(
            table.confidence + share * (following.confidence - table.confidence), 3
        )
    repeated = _depth(table) if _repeats_header(table, following) else 0
    for cell in following.cells:
        if cell.row + cell.row_span > repeated:
            cell.row_span -= max(repeated - cell.row, 0)
            cell.row, cell.header = max(cell.row - repeated, 0) + height, False
            table.cells.append(cell)
    table.notes += [note for note in following.notes if note not in table.notes]
    table.notes = [note for note in table.notes if not CONTINUES.match(note)]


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
    return None if doubt is None else round(SUREST / (1 + DOUBT_COST * doubt), 3)


def _defined_marks(note: str) -> list[re.Match[str]]:
    """One note may explain several marks: each that opens a word."""
    return [m for m in NOTE_MARK.finditer(note) if not m.start() or note[m.start() - 1] == " "]


def _marks(cell: Cell) -> list[str]:
    return [mark for run in TRAILING_MARKS.findall(cell.text) for mark in NOTE_MARK.findall(run)]


def _text_between(part: Part, top: float, bottom: float) -> bool:
    own = {line for note in part.notes for line in note}
    return any(
        top < line.baseline < bottom
        and line.label not in (Label.FURNITURE, Label.FOOTNOTE)
        and line not in own
        and line.box.x0 < part.region.box.x1
        and line.box.x1 > part.region.box.x0
        and not CONTINUES.search(line.text)
        for line in part.region.frame.lines
    )


def _same_label(a: Table, b: Table) -> bool:
    return (a.label or "").casefold() == (b.label or "").casefold()


def _width(table: Table) -> int:
    return max(cell.col + cell.col_span for cell in table.cells)


def _depth(table: Table) -> int:
    return max((cell.row + 1 for cell in table.cells if cell.header), default=0)


def _repeats_header(table: Table, following: Table) -> bool:
    depth = _depth(table)
    first, second = ("".join(c.text for c in t.cells if c.row < depth) for t in (table, following))
    return bool(depth) and ratio(first, second) >= SAME_HEADER
