"""Tables where Camelot finds them, cut at its rows and columns. The text is still our own."""

import warnings
from functools import partial
from typing import Any

import numpy as np

from codex.errors import UsageError
from codex.geometry import Box, Floats, centred_in
from codex.layout.types import Frame, Layout, Line
from codex.tables.grid import Grid, phrases, place
from codex.tables.parts import Finder, Part, read_part
from codex.tables.regions import Region
from codex.tables.sheet import Sheet
from codex.tables.strips import Scene


def camelot_finder(pdf: bytes) -> Finder:
    try:
        from camelot.io import read_pdf
    except ImportError as error:
        raise UsageError(
            "--tables camelot needs Camelot", "run: pip install 'codex-sci[camelot]'"
        ) from error

    def find(scene: Scene, layout: Layout) -> list[Part]:
        # Camelot turns a page to read most of its text, which is our first frame.
        if scene.frame is not next(f for f in layout.frames if f.page == scene.frame.page):
            return []
        with warnings.catch_warnings(action="ignore"):
            tables = read_pdf(pdf, pages=str(scene.frame.page), flavor="auto", suppress_stdout=True)
        parts: list[Part] = []
        taken = {line for caption in scene.captions for line in caption.lines}
        for table in tables:
            xs, ys = _edges(table, scene.frame)
            if region := _region(scene, Box(xs[0], ys[0], xs[-1], ys[-1]), taken):
                parts.append(read_part(region, layout, partial(_cut, xs[1:-1], ys[1:-1])))
                taken.update(region.lines)
        return parts

    return find


def _edges(table: Any, frame: Frame) -> tuple[Floats, Floats]:
    """Camelot gives each column and row as a pair of edges, from the bottom left."""
    (left, right), (top, bottom) = np.array(table.cols).T, frame.height - np.array(table.rows).T
    return np.sort(np.append(left, right[-1])), np.sort(np.append(top, bottom[-1]))


def _region(scene: Scene, box: Box, taken: set[Line]) -> Region | None:
    inside = {scene.lines[n] for n in np.flatnonzero(centred_in(scene.boxes, box))} - taken
    strips = scene.strips(box.x0, box.x1)
    for strip in strips:
        strip.lines = [line for line in strip.lines if line in inside]
    strips = [strip for strip in strips if strip.lines]
    return Region(scene, strips, box, rules=0) if strips else None


def _cut(xs: Floats, ys: Floats, sheet: Sheet) -> Grid:
    return place(sheet, phrases(sheet), xs, ys)
