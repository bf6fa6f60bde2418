"""Lines joined across wide gaps, such as the one after a list's number."""

from collections.abc import Iterable
from dataclasses import dataclass

from codex.geometry import Box, enclose, y_overlap
from codex.layout.types import Frame, Line

WIDEST_GAP = 12.0  # in font sizes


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
        if rows and rows[-1].frame is frame and _goes_on(rows[-1], line):
            row = rows[-1]
            row.lines.append(line)
            row.text += " " + line.text
            row.box = enclose([row.box, line.box])
        else:
            rows.append(Row(frame, [line], line.text, line.box))
    return rows


def _goes_on(row: Row, line: Line) -> bool:
    level = y_overlap(row.box, line.box) > min(row.box.height, line.box.height) / 2
    return level and -1 < line.box.x0 - row.box.x1 < WIDEST_GAP * line.size
