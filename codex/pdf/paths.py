"""Painted paths sorted into rules, shades and curves."""

from typing import NamedTuple

import numpy as np

from codex.geometry import Boxes, Floats, Ints, Mask, enclose_runs
from codex.pdf.types import Graphics

LINE, CURVE, MOVE = 0, 1, 2
SQUARE = 0.3  # points by which an edge may miss being level or plumb
FAR = 1e6  # points: damaged files have lines to infinity
THIN = 3.0  # points: a filled bar up to this thick is a rule


class Outlines(NamedTuple):
    """The points of many paths end to end. A closed figure repeats its first point."""

    point: Floats
    step: Ints  # how the pen gets to the point: LINE, CURVE or MOVE
    filled: Mask
    stroked: Mask


def sort_paths(outlines: Outlines, other_curves: Boxes, images: Boxes) -> Graphics:
    point, step, filled, stroked = outlines
    if not len(point):
        return Graphics(curves=other_curves, images=images)
    point = np.nan_to_num(point).clip(-FAR, FAR)
    moves = step == MOVE
    moves[0] = True
    starts, figure = np.flatnonzero(moves), np.cumsum(moves) - 1
    previous = np.where(moves[:, None], point, np.roll(point, 1, axis=0))
    edges = np.hstack([np.minimum(previous, point), np.maximum(previous, point)])
    reach = np.abs(point - previous)
    askew = (step == CURVE) | (reach.min(axis=1) > SQUARE)

    boxes = enclose_runs(edges, starts)
    extent = boxes[:, 2:] - boxes[:, :2]
    drawn = extent.max(axis=1) > 0
    square = ~np.logical_or.reduceat(askew, starts)
    thin = extent.min(axis=1) <= THIN
    bar = drawn & thin & (square | (filled[starts] & (extent.max(axis=1) > 4 * THIN)))
    frame_edges = stroked & (square & ~bar)[figure] & (reach.max(axis=1) > SQUARE)
    return Graphics(
        rules=np.vstack([boxes[bar], edges[frame_edges]]),
        shades=boxes[square & ~thin & filled[starts]],
        curves=np.vstack([boxes[drawn & ~square & ~bar], other_curves]),
        images=images,
    )
