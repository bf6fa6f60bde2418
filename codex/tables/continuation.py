"""Tables that go on in the next column or on the next page."""

from rapidfuzz.fuzz import ratio

from codex.document import Label, Table
from codex.geometry import x_overlap
from codex.tables.legends import CONTINUED, CONTINUES
from codex.tables.parts import Part

SAME_HEADER = 90  # per cent alike
SAME_WIDTH = 0.05
MARGINAL = frozenset((Label.FURNITURE, Label.FOOTNOTE, Label.METADATA))


def continues(earlier: Part, part: Part, table: Table, following: Table) -> bool:
    """Whether a part goes on with the table whose last part is `earlier`."""
    before, after = earlier.region, part.region
    if after.frame.page - before.frame.page > 1 or _width(table) != _width(following):
        return False
    if table.label and following.label:
        caption = following.caption or ""
        said = CONTINUED.match(caption) or CONTINUES.search(caption)
        repeated = following.caption == table.caption and before.frame is not after.frame
        repeated |= following.caption is None
        return table.label.casefold() == following.label.casefold() and bool(said or repeated)
    next_column = before.frame is after.frame and after.box.x0 > before.box.x1
    next_column &= after.box.top < before.box.top or any(map(CONTINUES.search, table.notes))
    # A caption under a table closes it, and one above a table opens it.
    closed = before.caption is not None and before.caption.box.top > before.box.bottom
    opened = after.caption is not None and after.caption.box.top < after.box.bottom
    if closed or opened or not (next_column or after.frame.page > before.frame.page):
        return False
    if _text_between(earlier, before.box.bottom, before.frame.height):
        return False
    alike = abs(before.box.width - after.box.width) < SAME_WIDTH * before.box.width
    return (alike or _repeats_header(table, following)) and not _text_between(
        part, 0, after.box.top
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
    if not table.label:
        table.label, table.caption = following.label, following.caption


def _text_between(part: Part, top: float, bottom: float) -> bool:
    own = {line for note in part.notes for line in note}
    return any(
        top < line.baseline < bottom
        and line.label not in MARGINAL
        and line not in own
        and x_overlap(line.box, part.region.box) > 0
        and not CONTINUES.search(line.text)
        for line in part.region.frame.lines
    )


def _width(table: Table) -> int:
    return max(cell.col + cell.col_span for cell in table.cells)


def _depth(table: Table) -> int:
    return max((cell.row + 1 for cell in table.cells if cell.header), default=0)


def _repeats_header(table: Table, following: Table) -> bool:
    depth = _depth(table)
    first, second = ("".join(c.text for c in t.cells if c.row < depth) for t in (table, following))
    return bool(depth) and ratio(first, second) >= SAME_HEADER
