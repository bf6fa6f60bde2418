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
        a, b = np.sort([order[pairs], order[pairs + 1]], axis=0)
        reach = SHIFT * glyphs.size[b]
        alike = (abs(glyphs.baseline[a] - glyphs.baseline[b]) < reach) & (
            abs(end[a] - end[b]) < reach
        )
        ligature = (b - a <= 2) & np.isin(glyphs.code[a], list(b"ft"))
        copies[b[alike & ~ligature & (glyphs.turn[a] == glyphs.turn[b])]] = True
    return copies
