"""Boxes, in points from the top left."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Mask = NDArray[np.bool_]
Boxes = NDArray[np.floating]  # one row a box: x0, top, x1, bottom


class Box(NamedTuple):
    x0: float
    top: float
    x1: float
    bottom: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.bottom - self.top


def no_boxes() -> Boxes:
    return np.empty((0, 4))


def as_boxes(boxes: Iterable[Box]) -> Boxes:
    # NumPy is several times slower to take named tuples apart by itself.
    return np.fromiter(chain.from_iterable(boxes), float).reshape(-1, 4)


def enclose(boxes: Iterable[Box]) -> Box:
    x0, top, x1, bottom = zip(*boxes, strict=True)
    return Box(min(x0), min(top), max(x1), max(bottom))


def enclose_runs(boxes: Boxes, starts: Ints) -> Boxes:
    """The box around each run of rows; a run goes from one start to the next."""
    return np.hstack(
        [np.minimum.reduceat(boxes[:, :2], starts), np.maximum.reduceat(boxes[:, 2:], starts)]
    )


def x_overlap(a: Box, b: Box) -> float:
    """How much width two boxes share; minus the gap between them if they share none."""
    return min(a.x1, b.x1) - max(a.x0, b.x0)


def y_overlap(a: Box, b: Box) -> float:
    return min(a.bottom, b.bottom) - max(a.top, b.top)


def centred_in(boxes: Boxes, area: Box) -> Mask:
    x, y = (boxes[:, 0] + boxes[:, 2]) / 2, (boxes[:, 1] + boxes[:, 3]) / 2
    return (area.x0 <= x) & (x <= area.x1) & (area.top <= y) & (y <= area.bottom)


def turn_boxes(boxes: Boxes, turns: int, width: float, height: float) -> Boxes:
    """Where boxes lie once their page, of this size, is turned clockwise by quarter turns."""
    for _ in range(turns % 4):
        x0, top, x1, bottom = boxes.T
        boxes = np.column_stack([height - bottom, x0, height - top, x1])
        width, height = height, width
    return boxes
