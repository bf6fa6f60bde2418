"""Finds glyphs that are printed on top of themselves, as in a faked bold or a shadow."""

import numpy as np

from codex.geometry import Mask
from codex.pdf.space import along
from codex.pdf.types import Glyphs

SHIFT = 0.1  # ems: the narrowest letters stand twice as far apart
ROW = 4.0  # points
SPAN = 1 << 13  # more than the rows of a page, and than the ems in a row


def overprinted(glyphs: Glyphs) -> Mask:
    """All but the first of each glyph's copies."""
    start, end = along(glyphs)
    copies = np.zeros(len(glyphs), bool)
    place = glyphs.code * SPAN * SPAN + start / np.maximum(glyphs.size, 1)
    # The two letters of ff or tt share a box too.
    twice = np.flatnonzero((np.diff(place) == 0) & (np.diff(glyphs.baseline) == 0)) + 1
    place[twice[(glyphs.code[twice] == ord("f")) | (glyphs.code[twice] == ord("t"))]] += 2 * SHIFT
    # Sorted by character, row and place, copies are neighbours, unless a row's edge parts them.
    for offset in (0, 0.5):
        key = place + np.floor(glyphs.baseline / ROW + offset) * SPAN
        if not (np.diff(np.sort(key)) < SHIFT).any():
            continue
        order = np.argsort(key)
        pairs = np.flatnonzero(np.diff(key[order]) < SHIFT)
        a, b = order[pairs], order[pairs + 1]
        drift = np.abs([edge[a] - edge[b] for edge in (glyphs.baseline, start, end)]).max(axis=0)
        opens = np.ones(len(glyphs), bool)
        opens[pairs[(drift < SHIFT * glyphs.size[b]) & (glyphs.turn[a] == glyphs.turn[b])] + 1] = (
            False
        )
        first = np.minimum.reduceat(order, np.flatnonzero(opens))
        copies[order[order != first[np.cumsum(opens) - 1]]] = True
    return copies
