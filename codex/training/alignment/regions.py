"""Tables, figures and equations, whose short lines are known by where they stand."""

import itertools
import re

import numpy as np

from codex.document import Label
from codex.geometry import Box, centred_in, enclose, x_overlap, y_overlap
from codex.layout import cues
from codex.layout.captions import caption_label
from codex.training.alignment.search import Stream
from codex.training.alignment.sheet import (
    Row,
    by_frame,
    near,
    near_drawing,
    same_size,
    set_together,
    side_by_side,
)
from codex.training.alignment.units import CAPTION, EQUATION, PROSE, TABLE, Unit, one_of

FIGURE = one_of(Label.FIGURE)
TABLE_NOTE = one_of(Label.TABLE_NOTE)
ROW_GAP = 5.0  # ems of white that a table may hold
FEWEST_CELLS = 4
PURE = 0.6  # of the lines in a table's box are its cells
WORD = re.compile(r"[a-z]{4,}")
FEWEST_WORDS = 5  # of a line of prose


def mark_caption_labels(rows: list[Row]) -> None:
    """Label "Table 2" on a line of its own, and the caption of a continued table."""
    for own in by_frame(rows).values():
        firsts = [row for row in own if row.labels == CAPTION and row.opens and row.bare == row.key]
        for row in own:
            if not row.free or not caption_label(row.line.text):
                continue
            if not row.bare or row.bare.startswith("cont") or row.bare.endswith("continued"):
                row.labels, row.opens = CAPTION, True
                for first in firsts:
                    if (
                        side_by_side(row, first)
                        or 0 < first.line.baseline - row.line.baseline < 3 * row.line.size
                    ):
                        first.opens = False
            elif any(match.unit.labels == CAPTION for match in row.options) or any(
                other.labels == CAPTION and set_together(row, other) for other in own
            ):
                row.labels, row.opens = CAPTION, True
        for before, row in itertools.pairwise(own):
            worded_otherwise = (
                before.labels == CAPTION and not before.match and len(before.key) > 30
            )
            if row.free and worded_otherwise and not row.options and set_together(before, row):
                row.labels = CAPTION | FIGURE | TABLE


def mark_tables(rows: list[Row], units: list[Unit]) -> None:
    tables = [unit for unit in units if unit.labels == TABLE]
    for own in by_frame(rows).values():
        unknown = [row for row in own if row.free or row.labels == TABLE]
        walls = [
            r
            for r in own
            if (r.labels and r.labels != TABLE and len(r.key) > 20) or r.labels == CAPTION
        ]
        if len(unknown) < FEWEST_CELLS:
            continue
        boxes = np.array([row.line.box for row in unknown])
        for table in tables:
            for cells in _clusters([row for row in unknown if _is_cell(row, table)], walls):
                area = enclose(row.line.box for row in cells)
                inside = [unknown[i] for i in np.flatnonzero(centred_in(boxes, area))]
                worded = sum(len(row.key) > 3 for row in cells)
                filled = sum(bool(row.key) for row in inside)
                if len(cells) >= max(FEWEST_CELLS, PURE * filled) and worded >= 3:
                    for row in inside:
                        row.labels = TABLE
    for ordered in (rows, rows[::-1]):
        for before, row in itertools.pairwise(ordered):
            if row.free and before.labels == TABLE and set_together(before, row):
                row.labels = (
                    TABLE if side_by_side(before, row) or len(row.key) < 12 else TABLE | TABLE_NOTE
                )


def _is_cell(row: Row, table: Unit) -> bool:
    if any(match.unit is table for match in row.options) and len(row.key) > 7:
        return True
    start = table.key.find(row.key) if row.key else -1
    while start >= 0:
        edges = (start in table.edges) + (start + len(row.key) in table.edges)
        if edges >= (1 if len(row.key) > 3 else 2):
            return True
        start = table.key.find(row.key, start + 1)
    return False


def _clusters(cells: list[Row], walls: list[Row]) -> list[list[Row]]:
    """Cells from the top down, parted by wide gaps and by prose or captions between them."""
    clusters: list[tuple[Box, list[Row]]] = []
    for row in sorted(cells, key=lambda row: row.line.box.top):
        for position, (area, members) in enumerate(clusters):
            grown = enclose([area, row.line.box])
            if row.line.box.top - area.bottom < ROW_GAP * row.line.size and (
                grown == area or not any(_cuts(wall.line.box, grown) for wall in walls)
            ):
                members.append(row)
                clusters[position] = grown, members
                break
        else:
            clusters.append((row.line.box, [row]))
    return [members for _, members in clusters]


def _cuts(wall: Box, area: Box) -> bool:
    return y_overlap(wall, area) > wall.height / 2 and x_overlap(wall, area) > 0


def mark_equations(rows: list[Row], stream: Stream) -> None:
    """Label what is printed between the two lines that the XML has a formula between."""
    anchors = [
        (position, row.match)
        for position, row in enumerate(rows)
        if row.match
        and row.match.unit.level is not None
        and row.labels != EQUATION
        and not row.match.unit.origin
    ]
    formulas = [unit for unit in stream.units if unit.labels == EQUATION]
    for (start, before), (end, after) in itertools.pairwise(anchors):
        if before.unit is after.unit:
            continue
        shown = [u for u in formulas if before.unit.end <= u.start and u.end <= after.unit.start]
        if not shown:
            continue
        between = rows[start + 1 : end]
        floats = any(row.labels == CAPTION for row in between)
        lines = [row for row in between if row.free or row.labels == EQUATION]
        lines = [row for row in lines if not (floats and near_drawing(row))]
        # Small print at the foot of a column comes between a formula and its text, too.
        notes = {(r.frame, r.line.cluster) for r in lines if r.free and _is_wordy(r)}
        lines = [row for row in lines if (row.frame, row.line.cluster) not in notes]
        prose = sum(
            len(u.key)
            for u in stream.units[
                stream.position(before.end - 1) + 1 : stream.position(after.start)
            ]
            if u.labels != EQUATION
        )
        prose += max(before.unit.end - before.end, 0) + max(
            after.start - after.head - after.unit.start, 0
        )
        for row in lines:
            margin = any(abs(row.line.box.x0 - rows[i].line.box.x0) < 1 for i in (start, end))
            doubtful = prose > 2 and margin and not cues.EQUATION_NUMBER.fullmatch(row.line.text)
            row.labels = EQUATION | PROSE if doubtful else EQUATION
            row.opens = (
                True
                if row is lines[0] and not doubtful
                else False
                if len(shown) == 1 and not doubtful
                else None
            )
            row.back = shown[0].back


def _is_wordy(row: Row) -> bool:
    return len(WORD.findall(row.line.text)) >= FEWEST_WORDS


def mark_turned_words(rows: list[Row]) -> None:
    """Label the titles of axes and of table columns, which are set sideways."""
    upright = [row for row in rows if row.labels in (FIGURE, TABLE) and not row.frame.turn]
    for row in rows:
        if row.free and row.frame.turn:
            boxes = [other.line.box for other in upright if other.page == row.page]
            if boxes and near(np.array(boxes), Box(*row.frame.on_page(row.line.box))):
                row.labels = FIGURE | TABLE


def mark_figures(rows: list[Row], front_page: int) -> None:
    """Label the lines that no prose parts from a caption: the words of its figure or table."""
    for own in by_frame(rows).values():
        captions = [r for r in own if r.labels == CAPTION and r.match and r.opens is not None]
        walls = [r for r in own if r.match and r.labels != CAPTION and len(r.key) > 20]
        free = [row.line.box for row in own if row.free or row.labels == TABLE]
        for row in own:
            if not row.free:
                continue
            seen = {
                caption.match.unit.origin
                for caption in captions
                if caption.match and _sees(row, caption, walls)
            }
            prose_like = len(row.key) > 45 and any(same_size(row, wall) for wall in walls)
            if "figure" in seen and not prose_like and (row.page > front_page or near_drawing(row)):
                row.labels = (
                    FIGURE
                    if seen == {"figure"} or near(row.frame.graphics.curves, row.line.box)
                    else FIGURE | TABLE
                )
            elif seen == {"table"} and row.page > front_page:
                beside = any(
                    y_overlap(row.line.box, other) > 0 for other in free if other != row.line.box
                )
                row.labels = TABLE if beside else TABLE | TABLE_NOTE


def _sees(row: Row, caption: Row, walls: list[Row]) -> bool:
    box, other = row.line.box, caption.line.box
    between = Box(box.x0, min(box.bottom, other.bottom), box.x1, max(box.top, other.top))
    if x_overlap(box, other) < 0 and not near_drawing(row):
        between = enclose([between, Box(other.x0, between.top, other.x1, between.bottom)])
    return not any(_cuts(wall.line.box, between) for wall in walls)
