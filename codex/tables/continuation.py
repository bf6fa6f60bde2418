"""Tables that go on in the next column or on the next page."""

from itertools import compress
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from codex.document import Label, Table, height_of
from codex.geometry import x_overlap
from codex.tables.alignment import fit_columns, spread
from codex.tables.cells import NUMBER
from codex.tables.legends import CONTINUED, CONTINUES
from codex.tables.parts import Part
from codex.tables.regions import captions_near

SAME_HEADER = 90  # per cent alike
SAME_WIDTH = 0.05
MARGINAL = frozenset((Label.FURNITURE, Label.FOOTNOTE, Label.METADATA))


class Piece(NamedTuple):
    part: Part
    table: Table  # of this part alone


def continues(pieces: list[Piece], piece: Piece) -> bool:
    """Whether a piece goes on with the table that the others make."""
    (earlier, latest), (part, following) = pieces[-1], piece
    before, after, table = earlier.region, part.region, pieces[0].table
    if after.frame.page - before.frame.page > 1 or not _columns_agree(pieces, part):
        return False
    if table.label and following.label:
        caption = following.caption or ""
        said = CONTINUED.match(caption) or CONTINUES.search(caption)
        repeated = following.caption == table.caption and before.frame is not after.frame
        repeated |= following.caption is None
        return table.label.casefold() == following.label.casefold() and bool(said or repeated)
    if (
        before.frame is not after.frame
        and not following.label
        and _repeats_header(table, following)
    ):
        names = [_nearest_label(earlier), _nearest_label(part)]  # such as "Chart 1"
        if all(names):
            return names[0] == names[1]
    next_column = before.frame is after.frame and after.box.x0 > before.box.x1
    next_column &= after.box.top < before.box.top or any(map(CONTINUES.search, latest.notes))
    # A caption under a table closes it, and one above a table opens it.
    closed = before.caption is not None and before.caption.box.top > before.box.bottom
    opened = after.caption is not None and after.caption.box.top < after.box.bottom
    if closed or opened or not (next_column or after.frame.page > before.frame.page):
        return False
    if _text_between(earlier, before.box.bottom, before.frame.height):
        return False
    if _text_between(part, 0, after.box.top):
        return False
    if _repeats_header(table, following):
        return True
    alike = abs(before.box.width - after.box.width) < SAME_WIDTH * before.box.width
    if earlier.grid.width != part.grid.width:
        return alike and _opens_with_figures(part)
    return alike and not _opens_in_bold(part)


def joined(pieces: list[Piece]) -> Table:
    fullest = _fullest(pieces)
    for part, table in pieces:
        if part.grid.width < fullest.grid.width and (fit := fit_columns(part, fullest)):
            table.cells = spread(table.cells, part, fullest, fit)
    return _appended([piece.table for piece in pieces])


def _fullest(pieces: list[Piece]) -> Part:
    return max((piece.part for piece in pieces), key=lambda part: part.grid.width)


def _columns_agree(pieces: list[Piece], part: Part) -> bool:
    fullest = _fullest(pieces)
    if part.grid.width > fullest.grid.width:
        return all(fit_columns(piece.part, part) for piece in pieces)
    return part.grid.width == fullest.grid.width or fit_columns(part, fullest) is not None


def _appended(tables: list[Table]) -> Table:
    """The first table with the rows of the others, less the headers that they repeat."""
    table, *rest = tables
    cells, height = list(table.cells), height_of(table.cells)
    for following in rest:
        if table.confidence and following.confidence:
            share = len(following.cells) / (len(cells) + len(following.cells))
            table.confidence = round(
                table.confidence + share * (following.confidence - table.confidence), 3
            )
        repeated = _depth(table) if _repeats_header(table, following) else 0
        kept = [cell for cell in following.cells if cell.row + cell.row_span > repeated]
        for cell in kept:
            cell.row_span -= max(repeated - cell.row, 0)
            cell.row, cell.header = max(cell.row - repeated, 0) + height, False
        cells += kept
        height = max(height, height_of(kept))
        table.notes += [note for note in following.notes if note not in table.notes]
        table.notes = [note for note in table.notes if not CONTINUES.match(note)]
        if not table.label:
            table.label, table.caption = following.label, following.caption
    table.cells = cells
    return table


def _nearest_label(part: Part) -> str | None:
    near = captions_near(part.region.box, part.region.em, part.region.scene)
    return near[0][1].label.label if near else None


def _opens_with_figures(part: Part) -> bool:
    first = list(compress(part.texts, part.grid.slots[:, 1] == 0))
    return 2 * sum(NUMBER.fullmatch(text) is not None for text in first) >= len(first)


def _opens_in_bold(part: Part) -> bool:
    """Whether it has a header of its own: words across the first row, bolder than the rest."""
    grid, bold = part.grid, part.sheet.bold
    first = grid.slots[:, 1] == 0
    stands_out = bold[first[grid.owner]].all() and bold.mean() < 0.5
    return bool(stands_out and first.sum() == grid.width) and not _opens_with_figures(part)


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


def _depth(table: Table) -> int:
    return max((cell.row + 1 for cell in table.cells if cell.header), default=0)


def _repeats_header(table: Table, following: Table) -> bool:
    depth = _depth(table)
    first, second = ("".join(c.text for c in t.cells if c.row < depth) for t in (table, following))
    return bool(depth) and ratio(first, second) >= SAME_HEADER
