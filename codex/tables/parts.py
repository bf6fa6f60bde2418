"""The tables of a page, each as far as that page holds it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from codex.geometry import enclose
from codex.layout.types import Layout, Line
from codex.tables.cells import cell_texts
from codex.tables.grid import Grid
from codex.tables.legends import Caption, find_notes, subtitle
from codex.tables.methods import Method
from codex.tables.plausible import could_be_table, is_table
from codex.tables.regions import (
    BESIDE,
    Region,
    captions_near,
    loose_regions,
    overlaps,
    ruled_regions,
)
from codex.tables.sheet import Sheet, read_sheet
from codex.tables.strips import Scene

UNCAPTIONED = 40.0  # ems; further than any caption
PAIRINGS_KEPT = 30


@dataclass(slots=True, eq=False)
class Part:
    region: Region
    sheet: Sheet
    grid: Grid
    texts: list[str]
    lines: list[Line]
    notes: list[list[Line]] = field(default_factory=list)


Finder = Callable[[Scene, Layout], list[Part]]
"""The parts in one frame."""


def find_parts(scene: Scene, layout: Layout, method: Method) -> list[Part]:
    parts: list[Part] = []

    def consider(regions: list[Region]) -> None:
        for region in regions:
            if any(overlaps(region.box, part.region.box) for part in parts):
                continue
            for distance, caption in captions_near(region.box, region.em, scene)[:1]:
                # A caption beside a region may well be that of the next column's table.
                region.caption = caption if distance < BESIDE else None
            if could_be_table(region):
                part = read_part(region, layout, method)
                # A lone column under another table's caption is a note or a line of prose.
                spare = part.grid.width == 1 and any(
                    other.region.caption is region.caption for other in parts
                )
                if not spare and is_table(region, part.sheet, part.grid, part.texts):
                    parts.append(part)

    consider(ruled_regions(scene))
    consider(loose_regions(scene, {line for part in parts for line in part.lines}))
    return parts


def read_part(region: Region, layout: Layout, method: Method) -> Part:
    sheet = read_sheet(region, layout)
    grid = method(sheet)
    texts = cell_texts(sheet, grid, layout.joiner)
    return Part(region, sheet, grid, texts, region.lines + [line for line, _ in region.turned])


def add_legends(parts: list[Part], scene: Scene, body_size: float) -> None:
    """Give each part its notes, then its caption."""
    taken = {line for part in parts for line in part.lines}
    taken.update(line for caption in scene.captions for line in caption.lines)
    choices = []
    for part in parts:
        free = [line for line in scene.lines if line not in taken]
        part.notes, part.region.caption = find_notes(part.region.box, free, body_size), None
        taken.update(line for note in part.notes for line in note)
        box = enclose([part.region.box, *(line.box for note in part.notes for line in note)])
        near = captions_near(box, part.region.em, scene)
        choices.append([pair for pair in near if pair[1].label.kind == "table"])
    for part, caption in zip(parts, _best_pairing(choices), strict=True):
        part.region.caption = caption
        if caption:
            caption.lines.extend(subtitle(caption, part.region.box, set(scene.lines) - taken))


def _best_pairing(choices: list[list[tuple[float, Caption]]]) -> tuple[Caption | None, ...]:
    """One caption a part, for as many parts as can have one, and then as near as can be."""
    beam: list[tuple[float, tuple[Caption | None, ...]]] = [(0.0, ())]
    for near in choices:
        longer = [
            (cost + distance, (*chosen, caption))
            for cost, chosen in beam
            for distance, caption in [*near, (UNCAPTIONED, None)]
            if caption is None or caption not in chosen
        ]
        beam = sorted(longer, key=lambda pairing: pairing[0])[:PAIRINGS_KEPT]
    return beam[0][1]
