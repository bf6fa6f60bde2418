"""Printed lines, with what is known of each so far."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from codex.corpora.keys import text_key
from codex.document import Label
from codex.geometry import Box, Boxes, x_overlap, y_overlap
from codex.layout.captions import caption_label
from codex.layout.types import Frame, Layout, Line
from codex.training.alignment.units import Unit

OPENING = re.compile(
    r"\W*(?:(?i:abstract|appendix(?: [a-z\d]\b)?|(?:algorithm|listing) \d+)|\d+(?:\.\d+)*"
    r"|(?:[IVX]+|[ivx]+|[A-Za-z])(?:\.\d+)*(?=[.):\s]))"
)
SAME_SIZE = 0.06  # as a share
TIGHT = 0.7  # ems of white between two lines of one passage
NEAR_DRAWING = 30.0  # points
BESIDE = 4.0  # ems between two parts of one row


class Match(NamedTuple):
    """A stretch of the article's keys that a line may print."""

    unit: Unit
    start: int
    end: int
    head: int  # how much of the line's key comes before the stretch
    share: float  # of the line's key that the stretch explains


@dataclass(slots=True, eq=False)
class Row:
    frame: Frame
    line: Line
    key: str
    bare: str  # the key without an opening number or label, which XML keeps apart or lacks
    options: list[Match] = field(default_factory=list)
    match: Match | None = None
    labels: frozenset[Label] = frozenset()  # empty until decided
    opens: bool | None = None
    level: int | None = None
    run_in: int = 0
    back: bool | None = None

    @property
    def free(self) -> bool:
        return not self.labels and self.match is None

    @property
    def page(self) -> int:
        return self.frame.page


def read_rows(layout: Layout) -> list[Row]:
    return [_row(frame, line) for frame in layout.frames for line in frame.lines]


def _row(frame: Frame, line: Line) -> Row:
    key = text_key(line.text)
    if label := caption_label(line.text):
        return Row(frame, line, key, text_key(line.text[label.end :]))
    opening = OPENING.match(line.text)
    return Row(frame, line, key, text_key(line.text[opening.end() :]) if opening else key)


def by_frame(rows: list[Row]) -> dict[Frame, list[Row]]:
    frames: dict[Frame, list[Row]] = {}
    for row in rows:
        frames.setdefault(row.frame, []).append(row)
    return frames


def same_size(a: Row, b: Row) -> bool:
    return abs(a.line.size - b.line.size) <= SAME_SIZE * a.line.size


def side_by_side(a: Row, b: Row) -> bool:
    box, other = a.line.box, b.line.box
    return (
        a.frame is b.frame
        and y_overlap(box, other) > 0.4 * min(box.height, other.height)
        and x_overlap(box, other) > -BESIDE * max(a.line.size, b.line.size)
    )


def set_together(a: Row, b: Row) -> bool:
    """Whether two lines look like neighbours in one passage."""
    box, other = a.line.box, b.line.box
    stacked = x_overlap(box, other) > 0 and y_overlap(box, other) > -TIGHT * a.line.size
    return a.frame is b.frame and same_size(a, b) and (stacked or side_by_side(a, b))


def near_drawing(row: Row) -> bool:
    graphics = row.frame.graphics
    return any(
        near(boxes, row.line.box) for boxes in (graphics.curves, graphics.images, graphics.shades)
    )


def near(boxes: Boxes, box: Box) -> bool:
    x0, top, x1, bottom = boxes.T
    reach = NEAR_DRAWING
    return bool(
        (
            (x0 < box.x1 + reach)
            & (x1 > box.x0 - reach)
            & (top < box.bottom + reach)
            & (bottom > box.top - reach)
        ).any()
    )
