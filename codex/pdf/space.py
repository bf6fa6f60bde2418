"""From a PDF's own coordinates to those of the page as displayed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from codex.geometry import Boxes, Floats, Ints, Mask
from codex.pdf.types import SLANTED, Glyphs

ASCENT, DESCENT = 0.75, 0.25  # of the font size; what fonts say of their own is too often wrong
LEVEL = 0.06  # the slope, about 3 degrees, up to which text runs along an edge of the page
LEAN = 0.12
SLACK = 1.0  # points
LETTER = 0.0, 0.0, 612.0, 792.0
LARGEST = 10_000  # points

Matrix = Floats  # 3 rows of 2: where the x axis, the y axis and the origin go


class Display(NamedTuple):
    width: float
    height: float
    matrix: Matrix


def display(media_box: Sequence[float], crop_box: Sequence[float], rotation: int) -> Display:
    """Like viewers, this ignores a crop box that leaves nothing, and then an empty media box."""
    media, crop = from_corners(media_box), from_corners(crop_box)
    choices = intersect(media, crop).tolist(), media.tolist(), LETTER
    left, bottom, right, top = next(box for box in choices if box[2] > box[0] and box[3] > box[1])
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


def from_corners(corners: Sequence[float]) -> Boxes:
    """A PDF may give a rectangle by either pair of opposite corners."""
    (x0, x1), (y0, y1) = sorted(corners[::2]), sorted(corners[1::2])
    return np.array([x0, y0, x1, y1], float)


def move_points(points: Floats, matrix: Matrix) -> Floats:
    """Apply one matrix to all points, or a stack of matrices to one point each."""
    if matrix.ndim == 2:
        return np.asarray(points @ matrix[:2] + matrix[2])
    moved: Floats = np.einsum("ni,nij->nj", points, matrix[:, :2]) + matrix[:, 2]
    return moved


def move_boxes(boxes: Boxes, matrix: Matrix) -> Boxes:
    """The boxes around moved boxes, each given as its least corner and then its greatest."""
    keeps, flips = np.maximum(matrix[..., :2, :], 0), np.minimum(matrix[..., :2, :], 0)
    shift = matrix[..., 2:, :]
    least, greatest = (
        np.concatenate([a, b, shift], -2) for a, b in [(keeps, flips), (flips, keeps)]
    )
    both = np.concatenate([least, greatest], -1)
    if matrix.ndim == 2:
        return np.asarray(boxes @ both[:4] + both[4])
    moved: Boxes = np.einsum("ni,nij->nj", boxes, both[:, :4]) + both[:, 4]
    return moved


def intersect(boxes: Boxes, others: Boxes) -> Boxes:
    """What each box shares with its other; inside out where they share nothing."""
    least = np.maximum(boxes[..., :2], others[..., :2])
    return np.concatenate([least, np.minimum(boxes[..., 2:], others[..., 2:])], -1)


def not_empty(boxes: Boxes) -> Boxes:
    return boxes[((boxes[:, 2:] >= boxes[:, :2]) & np.isfinite(boxes[:, :2] + boxes[:, 2:])).all(1)]


def shown_in(glyphs: Glyphs, windows: Boxes) -> Mask:
    """Whether each glyph has a size, and its middle is in its window."""
    x0, top, x1, bottom = glyphs.box.T
    x, y = (x0 + x1) / 2, (top + bottom) / 2
    x0, top, x1, bottom = windows.T
    inside = (x0 - SLACK <= x) & (x <= x1 + SLACK) & (top - SLACK <= y) & (y <= bottom + SLACK)
    return np.asarray(inside & (glyphs.size > 0) & (glyphs.size < LARGEST))


def along(glyphs: Glyphs) -> tuple[Floats, Floats]:
    """Where each glyph starts and ends in the direction of its writing."""
    x0, top, x1, bottom = glyphs.box.T
    if not glyphs.turn.any():
        return x0, x1
    turn = glyphs.turn % 4
    return np.choose(turn, [x0, -bottom, -x1, top]), np.choose(turn, [x1, -top, -x0, bottom])


def heights(boxes: Boxes, baseline: Floats, turn: Ints) -> Floats:
    """Two rows: how far above its glyph's baseline each box starts, and how far it ends."""
    edges = np.where(turn % 2, boxes.T[::2], boxes.T[1::2]) - baseline
    return np.where(turn % 4 < 2, -edges[::-1], edges)


def then(inner: Matrix, outer: Matrix) -> Matrix:
    """One matrix, or a stack of them, followed by another or by one each."""
    combined = inner @ outer[..., :2, :]
    combined[..., 2, :] += outer[..., 2, :]
    return combined


def size_and_turn(axes: Floats) -> tuple[Floats, Ints]:
    """From where the two axes of each glyph's em square go on the displayed page."""
    (a, b), (c, d) = axes[:, 0].T, axes[:, 1].T
    length = np.maximum(np.hypot(a, b), 1e-9)
    # Square to the baseline, so that a false italic keeps its size.
    size = np.abs(a * d - b * c) / length
    turn = np.round(np.arctan2(-b, a) / (np.pi / 2)).astype(np.int8) % 4
    turn[np.minimum(np.abs(a), np.abs(b)) > LEVEL * length] = SLANTED
    return size, turn


def leans(axes: Floats) -> Mask:
    """Whether each em square is sheared, which is how an italic is faked."""
    (a, b), (c, d) = axes[:, 0].T, axes[:, 1].T
    return np.asarray(a * c + b * d > LEAN * np.abs(a * d - b * c))


def em_boxes(boxes: Boxes, baseline: Floats, size: Floats, turn: Ints) -> Boxes:
    """Boxes that keep their extent along the line and are one em across it."""
    boxes = boxes.copy()
    before = baseline - size * np.where(turn < 2, ASCENT, DESCENT)
    for across, rows in ((1, (turn == 0) | (turn == 2)), (0, (turn == 1) | (turn == 3))):
        np.copyto(boxes[:, across], before, where=rows)
        np.copyto(boxes[:, across + 2], before + size, where=rows)
    return boxes
