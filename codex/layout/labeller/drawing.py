"""Features of what is drawn around a line: rules, shading, pictures and curves."""

from collections.abc import Iterator

import numpy as np

from codex.geometry import Boxes, Floats
from codex.layout.labeller.placing import Column, squash
from codex.layout.labeller.table import LineTable
from codex.layout.neighbours import run_starts
from codex.layout.types import Frame, Layout

MOST_SHAPES = 60  # of a kind on a page: the largest tell enough
FAR = 400.0  # points
BACKDROP = 0.7  # of the page's area
THIN = 3.0  # points


def near_graphics(table: LineTable, layout: Layout) -> Iterator[Column]:
    boxes = np.split(table.box, run_starts(table.frame)[1:])
    distances = np.hstack([_distances(*pair) for pair in zip(boxes, layout.frames, strict=True)])
    yield from squash(distances, 4.0) - squash(np.array(FAR), 4.0)


def _distances(lines: Boxes, frame: Frame) -> Floats:
    drawn = frame.graphics
    level = drawn.rules[:, 3] - drawn.rules[:, 1] < THIN
    kinds = drawn.rules[level], drawn.rules[~level], drawn.shades, drawn.images, drawn.curves
    found = np.full((len(kinds), 3, len(lines)), FAR)
    x0, top, x1, bottom = lines.T[:, :, None]
    middle = (top + bottom) / 2
    for kind, shapes in enumerate(kinds):
        if not len(shapes := _largest(shapes, frame)):
            continue
        left, high, right, low = shapes.T
        across = np.maximum(left - x1, x0 - right).clip(0)
        down = np.maximum(high - middle, middle - low).clip(0)
        over = across == 0
        found[kind, 0] = np.where(over & (low < middle), down, FAR).min(axis=1)
        found[kind, 1] = np.where(over & (high > middle), down, FAR).min(axis=1)
        found[kind, 2] = np.where(down == 0, across, FAR).min(axis=1)
    return found.reshape(-1, len(lines)).clip(0, FAR)


def _largest(shapes: Boxes, frame: Frame) -> Boxes:
    if not len(shapes):
        return shapes
    sides = shapes[:, 2:] - shapes[:, :2]
    extent = sides.sum(axis=1)
    kept = np.flatnonzero(sides.prod(axis=1) < BACKDROP * frame.width * frame.height)
    return shapes[kept[np.argsort(-extent[kept], kind="stable")[:MOST_SHAPES]]]
