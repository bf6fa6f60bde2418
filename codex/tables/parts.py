"""The tables of a page, each as far as that page holds it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from codex.layout.types import Frame, Layout, Line
from codex.pdf.types import SLANTED
from codex.tables.cells import cell_texts
from codex.tables.grid import Grid
from codex.tables.legends import Caption
from codex.tables.plausible import could_be_table, is_table
from codex.tables.regions import Region, candidate_regions, nearest_caption, overlaps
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


def find_parts(scene: Scene, page: list[Frame], layout: Layout, method: Method) -> list[Part]:
    others = [frame for frame in page if frame.turn not in (scene.frame.turn, SLANTED)]
    parts: list[Part] = []
    for region in candidate_regions(scene):
        if any(overlaps(region.box, part.region.box) for part in parts):
            continue
        if near := nearest_caption(region, scene.captions):
            region.caption = near[1]
        if not could_be_table(region):
            continue
        turned = turned_lines(region, others)
        sheet = read_sheet(region, turned, layout)
        grid = method(sheet)
        texts = cell_texts(sheet, grid, layout.joiner)
        if is_table(region, grid, texts):
            lines = region.lines + [line for _, line in turned]
            parts.append(Part(region, sheet, grid, texts, lines))
    captions = dict(_pair_captions(parts, scene.captions))
    for part in parts:
        part.region.caption = captions.get(part)
    order = {line: position for position, line in enumerate(scene.frame.lines)}
    return sorted(parts, key=lambda part: min(order[line] for line in part.region.lines))


def _pair_captions(parts: list[Part], captions: list[Caption]) -> Iterator[tuple[Part, Caption]]:
    """One to one, the nearest pair first."""
    parts, captions = list(parts), [c for c in captions if c.label.kind == "table"]
    while pairs := [(*near, p) for p in parts if (near := nearest_caption(p.region, captions))]:
        _, caption, part = min(pairs, key=lambda pair: pair[0])
        parts.remove(part)
        captions.remove(caption)
        yield part, caption
