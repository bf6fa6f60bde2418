"""Finds underscores that are drawn as rules, which is how TeX's default fonts get them."""

from dataclasses import replace

import numpy as np

from codex.pdf.types import Page

LENGTHS = 1.2, 8.0  # points
MOST_RULES = 500
# In ems.
SHORTEST, LONGEST = 0.22, 0.6
TOUCHING = 0.13
LEVEL = 0.07


def read_underscores(page: Page) -> Page:
    """A short rule on the baseline that just fills the gap between two glyphs is a glyph."""
    glyphs, rules = page.glyphs, page.graphics.rules
    width, height = (rules[:, 2:] - rules[:, :2]).T
    short = np.flatnonzero((width > LENGTHS[0]) & (width < LENGTHS[1]) & (height < 1))[:MOST_RULES]
    if not len(short):
        return page
    gap = (glyphs.box[1:, 0] - glyphs.box[:-1, 2]) / glyphs.size[1:]
    level = (np.diff(glyphs.baseline) == 0) & (glyphs.turn[1:] == 0)
    before = np.flatnonzero(level & (gap > SHORTEST) & (gap < LONGEST))
    x0, top, x1, bottom = rules[short].T[..., None]
    em = glyphs.size[before]
    rule, place = np.nonzero(
        (abs((top + bottom) / 2 - glyphs.baseline[before]) < LEVEL * em)
        & (abs(x0 - glyphs.box[before, 2]) < TOUCHING * em)
        & (abs(x1 - glyphs.box[before + 1, 0]) < TOUCHING * em)
    )
    if not len(rule):
        return page
    before = np.unique(before[place])
    added = before + 1 + np.arange(len(before))
    glyphs = glyphs[np.insert(np.arange(len(glyphs)), before + 1, before)]
    glyphs.code[added] = ord("_")
    glyphs.spaced[added] = glyphs.spaced[added + 1] = False
    glyphs.box[added, 0], glyphs.box[added, 2] = glyphs.box[added - 1, 2], glyphs.box[added + 1, 0]
    graphics = replace(page.graphics, rules=np.delete(rules, short[rule], axis=0))
    return replace(page, glyphs=glyphs, graphics=graphics)
