"""Rules and the edges of shading, with collinear pieces joined.

Segments are rows of position, start and end: y, x0, x1 when level and x, top, bottom when plumb.
"""

from typing import NamedTuple

import numpy as np

from codex.geometry import Box, Boxes, Floats, Mask
from codex.layout.neighbours import run_starts
from codex.pdf.types import Graphics

# In points.
COLLINEAR = 0.9
JOINT = 2.5  # the widest break in one rule
SHORTEST = 3.5
MOST_SHADES = 1500  # more is a heat map or a picture drawn in tiles


class Ruling(NamedTuple):
    level: Floats
    plumb: Floats

    def within(self, box: Box) -> "Ruling":
        x0, top, x1, bottom = box
        return Ruling(
            _within(self.level, top, bottom, x0, x1), _within(self.plumb, x0, x1, top, bottom)
        )


class Rulings(NamedTuple):
    rules: Ruling
    shading: Ruling

    @property
    def level(self) -> Floats:
        return np.vstack([self.rules.level, self.shading.level])

    @property
    def plumb(self) -> Floats:
        return np.vstack([self.rules.plumb, self.shading.plumb])


def read_rulings(graphics: Graphics, typed_rules: Boxes) -> Rulings:
    """`typed_rules` are the boxes of rows of hyphens or underscores."""
    x0, top, x1, bottom = np.vstack([graphics.rules, typed_rules]).T
    flat = x1 - x0 > bottom - top
    rules = Ruling(
        join_collinear(np.column_stack([(top + bottom) / 2, x0, x1])[flat]),
        join_collinear(np.column_stack([(x0 + x1) / 2, top, bottom])[~flat]),
    )
    shades = _outermost(graphics.shades[:MOST_SHADES])
    shading = Ruling(
        join_collinear(np.vstack([shades[:, [1, 0, 2]], shades[:, [3, 0, 2]]])),
        join_collinear(np.vstack([shades[:, [0, 1, 3]], shades[:, [2, 1, 3]]])),
    )
    return Rulings(rules, shading)


def join_collinear(segments: Floats, joint: float = JOINT) -> Floats:
    """The segments in order of position, with those that go on from one another made one."""
    if not len(segments):
        return segments
    segments = segments[np.argsort(segments[:, 0], kind="stable")].astype(float)
    track = np.cumsum(np.diff(segments[:, 0], prepend=-np.inf) > COLLINEAR)
    position, start, end = segments[np.lexsort((segments[:, 1], track))].T
    # Each track is moved clear of the one before, so that one running maximum serves them all.
    shift = track * (end.max() - start.min() + 2 * joint)
    reach = np.maximum.accumulate(end + shift)
    starts = run_starts(np.cumsum(np.append(True, (start + shift)[1:] > reach[:-1] + joint)))
    joined = np.column_stack([position[starts], start[starts], np.maximum.reduceat(end, starts)])
    joined = joined[joined[:, 2] - joined[:, 1] >= SHORTEST]
    return np.asarray(joined[np.argsort(joined[:, 0], kind="stable")])


def between(segments: Floats, low: Floats, high: Floats, at: Floats) -> Mask:
    """For each stretch from low to high, whether a segment cuts it where it lies `at`."""
    position, start, end = segments.T[:, None]
    cuts = (low[:, None] <= position) & (position <= high[:, None])
    return np.asarray((cuts & (start <= at[:, None]) & (at[:, None] <= end)).any(axis=1))


def length_between(segments: Floats, low: Floats, high: Floats) -> Floats:
    """For each stretch from low to high, the total length of the segments that lie in it."""
    position, start, end = segments.T
    total = np.append(0, np.cumsum(end - start))
    return np.asarray(
        total[np.searchsorted(position, high)] - total[np.searchsorted(position, low)]
    )


def _within(segments: Floats, low: float, high: float, start: float, end: float) -> Floats:
    position, first, last = segments.T
    return np.asarray(
        segments[(low <= position) & (position <= high) & (first < end) & (last > start)]
    )


def _outermost(shades: Boxes) -> Boxes:
    """Word processors shade a cell and then each line in it again."""
    if len(shades) < 2:
        return shades
    x0, top, x1, bottom = shades.T
    holds = (x0 <= x0[:, None] + 0.5) & (top <= top[:, None] + 0.5)
    holds &= (x1 >= x1[:, None] - 0.5) & (bottom >= bottom[:, None] - 0.5)
    width, height = x1 - x0, bottom - top
    # A backdrop is far larger than the stripes on it, and does not hide them.
    holds &= (width * height > (width * height)[:, None] + 1) & (width < width[:, None] + 16)
    holds &= (width > width[:, None] + 1) | (height < 8 * height[:, None])
    return np.asarray(shades[~holds.any(axis=1)])
