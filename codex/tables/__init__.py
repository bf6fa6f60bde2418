"""Tables: where they are, and their cells."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter

from codex.choices import TableMethod
from codex.document import Label, Notice, Table
from codex.layout.captions import ELSEWHERE
from codex.layout.types import Layout, Line
from codex.pdf.types import SLANTED
from codex.tables.assembly import finish, table_of, table_without_cells
from codex.tables.camelot import camelot_finder
from codex.tables.continuation import Piece, continues, joined
from codex.tables.labels import as_paragraph, give_back, take_caption, take_lines
from codex.tables.legends import CONTINUED, Caption
from codex.tables.methods import method_named
from codex.tables.parts import Finder, Part, add_legends, find_parts
from codex.tables.strips import Scene, may_hold_table, read_scene, text_measure


def find_tables(layout: Layout, method: TableMethod = "auto", pdf: bytes = b"") -> list[Table]:
    """The tables in reading order. Lines get their final labels, in a table or out of it.

    Only Camelot needs `pdf`, the file as `codex.pdf.displayed.as_displayed` gives it.
    """
    if method == "none":
        return []
    found: list[Table | list[Piece]] = []
    taken: set[Line] = set()
    finder = (
        camelot_finder(pdf)
        if method == "camelot"
        else partial(find_parts, method=method_named(method))
    )
    for scene, parts in parts_by_frame(layout, finder):
        add_legends(parts, scene, layout.body.size)
        for item in _in_reading_order(scene, parts):
            if isinstance(item, Caption) and ELSEWHERE.search(item.label.label):
                as_paragraph(item)
                continue
            if isinstance(item, Caption):
                taken |= take_caption(item)
                found.append(table_without_cells(item, scene.frame, layout))
                continue
            taken |= take_lines(item)
            piece = Piece(item, table_of(item, layout))
            if found and isinstance(pieces := found[-1], list) and continues(pieces, piece):
                pieces.append(piece)
            else:
                found.append([piece])
    tables = [joined(table) if isinstance(table, list) else table for table in found]
    for frame in layout.frames:
        give_back(frame, taken)
    for number, table in enumerate(tables):
        finish(table, number)
    return tables


def table_notices(tables: list[Table]) -> list[Notice]:
    return [
        Notice(
            code="table-without-cells",
            page=table.page,
            message=f"{table.label} is a picture, or has no rows and columns that could be read",
        )
        for table in tables
        if not table.cells
    ]


def parts_by_frame(layout: Layout, finder: Finder) -> Iterator[tuple[Scene, list[Part]]]:
    measure = text_measure(layout)
    for _, group in groupby(layout.frames, attrgetter("page")):
        page = list(group)
        taken: set[Line] = set()
        for frame in page:
            unread = frame.turn != SLANTED and not taken.issuperset(frame.lines)
            if unread and may_hold_table(frame, measure):
                scene = read_scene(frame, page, layout.body.size, measure)
                parts = [p for p in finder(scene, layout) if taken.isdisjoint(p.lines)]
                taken.update(line for part in parts for line in part.lines)
                yield scene, parts


def _in_reading_order(scene: Scene, parts: list[Part]) -> list[Part | Caption]:
    """The parts, and the captions of tables that have none."""
    used = [part.region.caption for part in parts]
    items: list[Part | Caption] = [
        caption
        for caption in scene.captions
        if caption.label.kind == "table"
        and caption not in used
        and caption.lines[0].label is Label.CAPTION
        and not CONTINUED.match(caption.lines[0].text, caption.label.end)
    ]
    order = {line: position for position, line in enumerate(scene.frame.lines)}
    return sorted(
        [*items, *parts], key=lambda item: min(order.get(line, len(order)) for line in item.lines)
    )
