"""Finds glyphs that are printed on top of themselves, as in a faked bold or a shadow."""

import numpy as np

from codex.geometry import Mask
from codex.pdf.space import along
from codex.pdf.types import Glyphs

SHIFT = 0.1  # ems: the narrowest letters stand twice as far apart
ROW = 4.0  # points
SPAN = 1 << 15  # points: more than the side of any page


def overprinted(glyphs: Glyphs) -> Mask:
    """All but the first of each glyph's copies."""
    start, end = along(glyphs)
    copies = np.zeros(len(glyphs), bool)
    # Sorted by character, row and place, copies are neighbours, unless a row's edge parts them.
    for offset in (0, 0.5):
        key = (glyphs.code * SPAN + np.floor(glyphs.baseline / ROW + offset)) * SPAN + start
        if not (np.diff(np.sort(key)) < SHIFT * glyphs.size.max(initial=0)).any():
            continue
        order = np.argsort(key)
        pairs = np.flatnonzero(np.diff(key[order]) < SHIFT * glyphs.size[order[1:]])
        a, b = order[pairs], order[pairs + 1]
        reach = SHIFT * glyphs.size[b]
        level = (abs(glyphs.baseline[a] - glyphs.baseline[b]) < reach) & (
            glyphs.turn[a] == glyphs.turn[b]
        )
        ligature = (abs(b - a) == 1) & np.isin(glyphs.code[a], list(b"ft"))
        opens = np.ones(len(glyphs), bool)
        opens[pairs[level & (abs(end[a] - end[b]) < reach) & ~ligature] + 1] = False
        first = np.minimum.reduceat(order, np.flatnonzero(opens))
        copies[order[order != first[np.cumsum(opens) - 1]]] = True
    return copies
