"""Puts the glyphs of right-to-left lines in the order in which they stand, from the left.

Writers and readers give them in drawn order, in logical order or in a mixture. The layout
works by position, and turns each finished line into logical order.
"""

from dataclasses import replace

import numpy as np

from codex.geometry import Ints, Mask, enclose_runs
from codex.pdf.space import along
from codex.pdf.types import Glyphs

TATWEEL, LAM = 0x640, 0x644
SAME_LINE = 0.6  # ems


def right_to_left(codes: Ints) -> Mask:
    """Hebrew, Arabic and the scripts between them, with their marks and digits."""
    return (codes >= 0x590) & (codes < 0x900)


def in_visual_order(glyphs: Glyphs) -> Glyphs:
    backward = right_to_left(glyphs.code)
    if not backward.any():
        return glyphs
    apart = abs(np.diff(glyphs.baseline)) > SAME_LINE * glyphs.size[1:]
    line = np.append(0, np.cumsum(apart | (np.diff(glyphs.turn) != 0)))
    mixed = np.isin(line, line[backward])
    start, end = along(glyphs)
    rows = np.arange(len(glyphs))
    # The letters of a ligature share a place. A lam comes first in its own, so it stands right.
    within = np.where(backward, np.where(glyphs.code == LAM, 1, -rows), rows)
    order = np.lexsort((within, np.where(mixed, start + end, rows), line))
    # A space stays between two glyphs that are still neighbours, whichever comes first now.
    step = np.diff(order, prepend=-1)
    spaced = (step == 1) & glyphs.spaced[order] | (step == -1) & np.roll(glyphs.spaced[order], 1)
    glyphs = replace(glyphs[order], spaced=spaced)
    # A stroke that only stretches a word becomes part of the letter beside it.
    stretches = (glyphs.code == TATWEEL) & (np.diff(line, prepend=-1) == 0)
    letters = np.flatnonzero(~stretches)
    return replace(glyphs[letters], box=enclose_runs(glyphs.box, letters))
