"""Reading order: cut the page along its white space, into columns where it has them.

White space alone cannot tell two columns from two rows of two blocks. There the order in
which the PDF draws them decides.
"""

from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from codex.geometry import enclose
from codex.layout.types import Line

Span = tuple[float, float]

OVERHANG = 1.0  # points by which neighbours may overlap and still be cut apart
PROSE_LINE = 25  # characters
PARAGRAPH_GAP = 1.6  # ems; a wider band of white across all columns may end them
DEEPEST = 40  # cuts within cuts


class Piece(NamedTuple):
    x0: float
    top: float
    x1: float
    bottom: float
    drawn: int
    lines: list[Line]


class Storey(NamedTuple):
    bands: list[list[Piece]]
    covered: list[Span]


def reading_order(clusters: list[list[Line]]) -> list[list[Line]]:
    """Order clusters, each of which has its lines from top to bottom."""
    pieces = []
    for lines in clusters:
        x0, _, x1, _ = enclose(line.box for line in lines)
        top, bottom = lines[0].baseline - 0.6 * lines[0].size, lines[-1].baseline
        inset = min(OVERHANG, (x1 - x0) / 2)
        pieces.append(Piece(x0 + inset, top, x1 - inset, bottom, lines[0].drawn, lines))
    return [piece.lines for piece in _ordered(pieces, DEEPEST)]


def _ordered(pieces: list[Piece], depth: int) -> list[Piece]:
    if len(pieces) < 2:
        return pieces
    parts = [row for storey in _storeys(_cut(pieces, 1)) for row in _rows_as_drawn(storey)]
    if len(parts) == 1:
        parts = _columns(pieces)
    if len(parts) == 1 or not depth:
        return sorted(pieces, key=attrgetter("drawn"))
    return [piece for part in parts for piece in _ordered(part, depth - 1)]


def _cut(pieces: list[Piece], axis: int) -> list[list[Piece]]:
    """Split at every clear gap: into columns along axis 0, into bands along axis 1."""
    parts: list[list[Piece]] = []
    reach = float("-inf")
    for piece in sorted(pieces, key=lambda piece: piece[:4][axis]):
        start, end = piece[:4][axis::2]
        if start > reach:
            parts.append([])
        parts[-1].append(piece)
        reach = max(reach, end)
    return parts


def _columns(pieces: list[Piece]) -> list[list[Piece]]:
    """Columns, with narrow ones (equation numbers, cells) left beside their neighbours for now."""
    columns = _cut(pieces, 0)
    prose = [i for i, column in enumerate(columns) if any(map(_is_prose, column))]
    if len(prose) < 2:
        return columns
    bounds = zip([0, *prose[1:]], [*prose[1:], len(columns)], strict=True)
    return [[piece for column in columns[a:b] for piece in column] for a, b in bounds]


def _is_prose(piece: Piece) -> bool:
    return len(piece.lines) > 1 and len(piece.lines[0].text) > PROSE_LINE


def _cover(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _storeys(bands: list[list[Piece]]) -> list[list[list[Piece]]]:
    """Group consecutive bands for as long as a gutter runs through them all."""
    storeys: list[Storey] = []
    for band in bands:
        storey = Storey([band], _cover([(piece.x0, piece.x1) for piece in band]))
        # Beside a picture, a column has no neighbour until further down: look back repeatedly.
        while storeys and len(together := _cover(storeys[-1].covered + storey.covered)) > 1:
            above = storeys.pop().bands
            above += storey.bands
            storey = Storey(above, together)
        storeys.append(storey)
    for upper, lower in pairwise(storeys):
        # The top of the columns may have joined a byline above them, which spans their gutter.
        while len(upper.bands) > 1 and _stands_on(upper.bands[-1], lower):
            lower.bands.insert(0, upper.bands.pop())
    return [storey.bands for storey in storeys]


def _stands_on(band: list[Piece], storey: Storey) -> bool:
    spans = [(piece.x0, piece.x1) for piece in band]
    columns = len(storey.covered)
    return len(_cover(storey.covered + spans)) == columns > 1 and any(
        map(_is_prose, storey.bands[0])
    )


def _rows_as_drawn(bands: list[list[Piece]]) -> list[list[Piece]]:
    """Cut a storey across wherever the PDF draws all that is above before all that is below."""
    earliest = [min(piece.drawn for piece in band) for band in bands]
    earliest_below = list(accumulate(reversed(earliest), min))[::-1]
    rows = [list(bands[0])]
    latest = -1
    for above, band, first in zip(bands, bands[1:], earliest_below[1:], strict=False):
        latest = max(latest, *(piece.drawn for piece in above))
        if latest < first and not _columns_go_on(above, band):
            rows.append([])
        rows[-1] += band
    return rows


def _columns_go_on(above: list[Piece], below: list[Piece]) -> bool:
    """Columns of prose whose paragraphs happen to break at one height."""
    gap = min(piece.top for piece in below) - max(piece.bottom for piece in above)
    if gap > PARAGRAPH_GAP * above[0].lines[0].size:
        return False
    return len(_cut([piece for piece in above + below if _is_prose(piece)], 0)) > 1
