"""From a PDF's own coordinates to those of the page as displayed."""

from typing import NamedTuple

import numpy as np

from codex.geometry import Boxes, Floats, Ints
from codex.pdf.types import SLANTED

ASCENT, DESCENT = 0.75, 0.25  # of the font size; what fonts say of their own is too often wrong
LEVEL = 0.06  # the slope, about 3 degrees, up to which text runs along an edge of the page

Matrix = Floats  # 3 rows of 2: where the x axis, the y axis and the origin go


class Display(NamedTuple):
    width: float
    height: float
    matrix: Matrix


def display(crop_box: tuple[float, float, float, float], rotation: int) -> Display:
    left, bottom, right, top = crop_box
    width, height = right - left, top - bottom
    matrix = {
        0: [[1, 0], [0, -1], [-left, top]],
        90: [[0, 1], [1, 0], [-bottom, -left]],
        180: [[-1, 0], [0, 1], [right, -bottom]],
        270: [[0, -1], [-1, 0], [top, right]],
    }[rotation]
    if rotation % 180:
        width, height = height, width
    return Display(width, height, np.array(matrix, float))


def move_points(points: Floats, matrix: Matrix) -> Floats:
    """Apply one matrix to all points, or a stack of matrices to one point each."""
    x, y = points[:, :1], points[:, 1:]
    moved: Floats = x * matrix[..., 0, :] + y * matrix[..., 1, :] + matrix[..., 2, :]
    return moved


def move_boxes(boxes: Boxes, matrix: Matrix) -> Boxes:
    corners = [move_points(boxes[:, pair], matrix) for pair in ([0, 1], [2, 3], [0, 3], [2, 1])]
    return np.hstack([np.minimum.reduce(corners), np.maximum.reduce(corners)])


def then(inner: Matrix, outer: Matrix) -> Matrix:
    """One matrix, or a stack of them, followed by another."""
    combined = inner @ outer[:2]
    combined[..., 2, :] += outer[2]
    return combined


def size_and_turn(axes: Floats) -> tuple[Floats, Ints]:
    """From where the two axes of each glyph's em square go on the displayed page."""
    (a, b), (c, d) = axes[:, 0].T, axes[:, 1].T
    length = np.maximum(np.hypot(a, b), 1e-9)
    size = (
        np.abs(a * d - b * c) / length
    )  # square to the baseline, so a false italic keeps its size
    turn = np.round(np.arctan2(-b, a) / (np.pi / 2)).astype(np.int8) % 4
    turn[np.minimum(np.abs(a), np.abs(b)) > LEVEL * length] = SLANTED
    return size, turn


def em_boxes(boxes: Boxes, baseline: Floats, size: Floats, turn: Ints) -> Boxes:
    """Boxes that keep their extent along the line and are one em across it."""
    boxes = boxes.copy()
    before = baseline - size * np.where(turn < 2, ASCENT, DESCENT)
    for across, rows in ((1, (turn == 0) | (turn == 2)), (0, (turn == 1) | (turn == 3))):
        np.copyto(boxes[:, across], before, where=rows)
        np.copyto(boxes[:, across + 2], before + size, where=rows)
    return boxes
