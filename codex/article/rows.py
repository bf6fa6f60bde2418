"""Lines joined across wide gaps, such as the one after a list's number."""

from collections.abc import Iterable
from dataclasses import dataclass

from codex.geometry import Box, enclose, x_overlap
from codex.layout.types import Frame, Line

WIDEST_GAP = 12.0  # in font sizes
LOOK_BACK = 4  # rows


@dataclass(slots=True, eq=False)
class Row:
    """What a column prints at one height."""

    frame: Frame
    lines: list[Line]
    text: str
    box: Box

    @property
    def size(self) -> float:
        return self.lines[-1].size

    @property
    def baseline(self) -> float:
        return self.lines[-1].baseline


def rows_of(lines: Iterable[tuple[Frame, Line]]) -> list[Row]:
    rows: list[Row] = []
    for frame, line in lines:
        if row := _row_of(line, frame, rows):
            row.lines = sorted([*row.lines, line], key=lambda line: line.box.x0)
            row.text = " ".join(line.text for line in row.lines)
            row.box = enclose([row.box, line.box])
        else:
            rows.append(Row(frame, [line], line.text, line.box))
    return rows


def _row_of(line: Line, frame: Frame, rows: list[Row]) -> Row | None:
    """Wide spaces in rows that follow one another may have been taken for a gutter."""
    if not rows or line.box.top > rows[-1].baseline - line.size / 3:
        return None
    recent = [row for row in rows[-LOOK_BACK - 1 :] if row.frame is frame]
    for row in reversed(recent):
        gap = -x_overlap(row.box, line.box)
        if abs(row.baseline - line.baseline) < 0.6 * line.size and gap > -1:
            bridged = any(
                x_overlap(r.box, row.box) > 0 < x_overlap(r.box, line.box) for r in recent
            )
            follows = row is rows[-1] and line.box.x0 > row.box.x0 and gap < WIDEST_GAP * line.size
            if bridged or follows:
                return row
    return None
