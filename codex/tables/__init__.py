"""Tables: where they are, and their cells."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Literal

from codex.document import Label, Notice, Table
from codex.layout.types import Layout, Line
from codex.pdf.types import SLANTED
from codex.tables.assembly import caption_text, continues, extend, finish, relabel, table_of
from codex.tables.learned import by_networks
from codex.tables.legends import CONTINUED, Caption, find_notes
from codex.tables.parts import Method, Part, find_parts
from codex.tables.strips import Scene, read_scene, text_measure
from codex.tables.unsupervised import by_clustering, by_partition, by_rules

MethodName = Literal["auto", "partition", "cluster", "rules", "none"]
METHODS: dict[str, Method] = {
    "auto": by_networks,
    "partition": by_partition,
    "cluster": by_clustering,
    "rules": by_rules,
}


def find_tables(layout: Layout, method: MethodName = "auto") -> list[Table]:
    """The tables in reading order. The lines that they take get their final labels."""
    if method == "none":
        return []
    tables: list[Table] = []
    last: Part | None = None
    for scene, parts in parts_by_frame(layout, METHODS[method]):
        _take_lines(scene, parts, layout)
        for part in parts:
            table = table_of(part, layout)
            if last and continues(last, part, tables[-1], table):
                extend(tables[-1], table)
            else:
                tables.append(table)
            last = part
        for caption in _lone_captions(scene, parts):
            tables.append(_without_cells(caption, scene, layout))
            last = None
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


def parts_by_frame(layout: Layout, method: Method) -> Iterator[tuple[Scene, list[Part]]]:
    measure = text_measure(layout)
    for _, group in groupby(layout.frames, attrgetter("page")):
        page = list(group)
        taken: set[Line] = set()
        for frame in page:
            if frame.turn != SLANTED and not taken.issuperset(frame.lines):
                scene = read_scene(frame, layout.body.size, measure)
                parts = find_parts(scene, page, layout, method)
                parts = [part for part in parts if taken.isdisjoint(part.lines)]
                taken.update(line for part in parts for line in part.lines)
                yield scene, parts


def _take_lines(scene: Scene, parts: list[Part], layout: Layout) -> None:
    taken = {line for part in parts for line in part.lines}
    taken.update(line for caption in scene.captions for line in caption.lines)
    for part in parts:
        free = [line for line in scene.lines if line not in taken]
        part.notes = find_notes(part.region.box, free, layout.body.size)
        own = set(part.lines)
        relabel([line for line in scene.frame.lines if line in own], Label.TABLE)
        relabel(part.lines[len(part.region.lines) :], Label.TABLE)
        for note in part.notes:
            relabel(note, Label.TABLE_NOTE)
            taken.update(note)
        if part.region.caption:
            relabel(part.region.caption.lines, Label.CAPTION)


def _lone_captions(scene: Scene, parts: list[Part]) -> list[Caption]:
    used = [part.region.caption for part in parts]
    return [
        caption
        for caption in scene.captions
        if caption.label.kind == "table"
        and caption not in used
        and caption.lines[0].label is Label.CAPTION
        and not CONTINUED.match(caption.lines[0].text, caption.label.end)
    ]


def _without_cells(caption: Caption, scene: Scene, layout: Layout) -> Table:
    return Table(
        id="",
        label=caption.label.label,
        caption=caption_text(caption, layout),
        page=scene.frame.page,
        bbox=scene.frame.on_page(caption.box),
    )
