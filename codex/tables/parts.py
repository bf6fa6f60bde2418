"""The tables of a page, each as far as that page holds it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from codex.geometry import enclose
from codex.layout.types import Frame, Layout, Line
from codex.pdf.types import SLANTED
from codex.tables.cells import cell_texts
from codex.tables.grid import Grid
from codex.tables.legends import find_notes
from codex.tables.plausible import could_be_table, is_table
from codex.tables.regions import Region, loose_regions, nearest_caption, overlaps, ruled_regions
from codex.tables.sheet import Sheet, read_sheet, turned_lines
from codex.tables.strips import Scene

Method = Callable[[Sheet], Grid]


@dataclass(slots=True, eq=False)
class Part:
    region: Region
    sheet: Sheet
    grid: Grid
    texts: list[str]
    lines: list[Line]
    notes: list[list[Line]] = field(default_factory=list)


Finder = Callable[[Scene, list[Frame], Layout], list[Part]]
"""The parts in one frame, given the frames of its page."""


def find_parts(scene: Scene, page: list[Frame], layout: Layout, method: Method) -> list[Part]:
    parts: list[Part] = []

    def consider(regions: list[Region]) -> None:
        for region in regions:
            if any(overlaps(region.box, part.region.box) for part in parts):
                continue
            if near := nearest_caption(region.box, region.em, scene):
                region.caption = near[1]
            if could_be_table(region):
                part = read_part(region, page, layout, method)
                if is_table(region, part.grid, part.texts):
                    parts.append(part)

    consider(ruled_regions(scene))
    consider(loose_regions(scene, {line for part in parts for line in part.lines}))
    return parts


def read_part(region: Region, page: list[Frame], layout: Layout, method: Method) -> Part:
    others = [frame for frame in page if frame.turn not in (region.frame.turn, SLANTED)]
    turned = turned_lines(region, others)
    sheet = read_sheet(region, turned, layout)
    grid = method(sheet)
    texts = cell_texts(sheet, grid, layout.joiner)
    return Part(region, sheet, grid, texts, region.lines + [line for _, line in turned])


def add_legends(parts: list[Part], scene: Scene, body_size: float) -> None:
    """Give each part its notes, then pair parts and captions one to one, the nearest first."""
    taken = {line for part in parts for line in part.lines}
    taken.update(line for caption in scene.captions for line in caption.lines)
    extents = {}
    for part in parts:
        free = [line for line in scene.lines if line not in taken]
        part.notes, part.region.caption = find_notes(part.region.box, free, body_size), None
        taken.update(line for note in part.notes for line in note)
        extents[part] = enclose([part.region.box, *(line.box for n in part.notes for line in n)])
    captions = [caption for caption in scene.captions if caption.label.kind == "table"]
    while pairs := [
        (*near, part)
        for part, box in extents.items()
        if (near := nearest_caption(box, part.region.em, replace(scene, captions=captions)))
    ]:
        _, caption, part = min(pairs, key=lambda pair: pair[0])
        part.region.caption = caption
        captions.remove(caption)
        del extents[part]
