"""Finds a font's own raised and lowered figures, which are set at full size on the baseline."""

import string
from dataclasses import replace

import numpy as np

from codex.pdf.recovery.doubts import Distinct
from codex.pdf.recovery.evidence import Evidence
from codex.pdf.space import em_boxes, heights
from codex.pdf.types import SLANTED, Glyphs

# In ems: a character is raised if its ink starts above this, and a digit lowered if it ends below.
RAISED_FROM = np.full(0x2214, np.inf)
RAISED_FROM[list(map(ord, string.digits + string.ascii_letters + "()"))] = 0.17
RAISED_FROM[list(map(ord, "+"))] = 0.27
RAISED_FROM[list(map(ord, "-−–"))] = 0.43
HIGHEST_START = 0.7
LOWERED_TO, LOWERED_FROM = 0.39, -0.04  # old-style digits descend too, but are taller
RISE, DROP, SCALE = 0.36, 0.14, 0.65  # as a typesetter would have placed them


def place_superiors(glyphs: Glyphs, distinct: Distinct, evidence: Evidence) -> Glyphs:
    """Give them the size and baseline at which they appear."""
    first = distinct.first
    code, size, turn = glyphs.code[first], glyphs.size[first], glyphs.turn[first]
    bottom, top = heights(evidence.inks(first), glyphs.baseline[first], turn) / size
    least = RAISED_FROM[np.minimum(code, len(RAISED_FROM) - 1)]
    raised = (bottom > least) & (bottom < HIGHEST_START)
    digit = (code >= ord("0")) & (code <= ord("9"))
    lowered = digit & (top < LOWERED_TO) & (top > 0.1) & (bottom < LOWERED_FROM)
    shift = (RISE * raised - DROP * lowered) * (turn != SLANTED)
    if not shift.any():
        return glyphs
    shift = shift[distinct.which]
    baseline = glyphs.baseline + shift * glyphs.size * np.where(glyphs.turn < 2, -1, 1)
    size = np.where(shift, SCALE, 1) * glyphs.size
    box = em_boxes(glyphs.box, baseline, size, glyphs.turn)
    return replace(glyphs, box=box, baseline=baseline, size=size)
