"""Turning a page so that one direction of its text reads from left to right."""

from dataclasses import fields, replace

import numpy as np

from codex.geometry import turn_boxes
from codex.pdf.types import SLANTED, Glyphs, Graphics, Page

# Fonts misstate their height too often, so every glyph is given the same shape, in ems.
ASCENT = 0.76
DESCENT = 0.22
DROP_CAP = 1.9  # times the size of the text beside it
MOST_DROP_CAPS = 40  # a page with more large letters is a poster or a figure


def upright(page: Page, turn: int) -> Page:
    """The page turned, with only the glyphs that are then upright."""
    chosen = page.glyphs.turn == turn
    glyphs = page.glyphs if chosen.all() else page.glyphs[chosen]
    if turn == SLANTED:
        return Page(page.number, page.width, page.height, glyphs)
    size = page.width, page.height
    along = glyphs.baseline.astype(float)
    baseline = (along, along, page.height - along, page.width - along)[turn]
    box = turn_boxes(glyphs.box, turn, *size).astype(float)
    glyphs = _lift_drop_caps(replace(glyphs, box=box, baseline=baseline))
    box[:, 1] = glyphs.baseline - ASCENT * glyphs.size
    box[:, 3] = glyphs.baseline + DESCENT * glyphs.size
    drawn = (getattr(page.graphics, kind.name) for kind in fields(Graphics))
    graphics = Graphics(*(turn_boxes(boxes, turn, *size) for boxes in drawn))
    width, height = reversed(size) if turn % 2 else size
    return Page(page.number, width, height, glyphs, graphics)


def _lift_drop_caps(glyphs: Glyphs) -> Glyphs:
    """Give each drop cap the size and baseline of the line that it opens."""
    size, box = glyphs.size, glyphs.box
    larger = size[1:] > DROP_CAP * size[:-1], size[:-1] > DROP_CAP * size[1:]
    caps = np.flatnonzero(np.append(True, larger[0]) & np.append(larger[1], True))
    if not 0 < len(caps) <= MOST_DROP_CAPS:
        return glyphs
    size, baseline, font = size.copy(), glyphs.baseline.copy(), glyphs.font.copy()
    for cap in caps:
        rise, gap = baseline[cap] - baseline, box[:, 0] - box[cap, 2]
        beside = np.flatnonzero(
            (size * DROP_CAP < size[cap])
            & (abs(gap) < size)
            & (rise > -0.3 * size)
            & (rise < 0.8 * size[cap] - 0.4 * size)
        )
        if len(beside) and chr(glyphs.code[cap]).isupper():
            first = beside[rise[beside].argmax()]
            size[cap], baseline[cap], font[cap] = size[first], baseline[first], font[first]
            box[cap, 2] = box[beside, 0][rise[beside] == rise[first]].min()
    return replace(glyphs, size=size, baseline=baseline, font=font)
