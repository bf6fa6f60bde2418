"""Figures: a caption, and the drawing that it stands beside."""

import re
from collections import defaultdict
from itertools import zip_longest

import numpy as np

from codex.article.units import Unit
from codex.document import Figure, Label
from codex.geometry import Box, Boxes, centred_in, x_overlap, y_overlap
from codex.layout.captions import caption_label
from codex.layout.types import Frame, Layout, Line, TextBlock

CREDIT = re.compile(r"(?i:doi: ?|https?://(dx\.)?doi\.org/)\S+$|(Source|Fonte|Fuente): ")
SMALLEST = 25.0  # points, in width and in height
BACKDROP = 0.85  # of the page's area: a scan or a background, not a figure


def read_figures(units: list[Unit], blocks: list[TextBlock], layout: Layout) -> list[Figure]:
    on_frame: defaultdict[Frame, list[TextBlock]] = defaultdict(list)
    for block in blocks:
        on_frame[block.frame].append(block)
    captions = [unit for unit in units if unit.label is Label.CAPTION]
    figures: list[Figure] = []
    for unit, following in zip_longest(captions, captions[1:]):
        if not (opening := caption_label(layout.text(unit.lines))) or opening.kind != "figure":
            continue
        caption = _caption(unit.lines, layout)[opening.end :]
        if not caption and following and following.page == unit.page:
            # The label stands alone, over the figure or over the caption's text.
            unlabelled = not caption_label(following.lines[0].text)
            unit, caption = (
                (following, _caption(following.lines, layout)) if unlabelled else (unit, "")
            )
        if figures and figures[-1].label == opening.label and "contin" in caption[:30].lower():
            continue
        block = unit.blocks[0]
        bbox = block.frame.on_page(_region(block, on_frame[block.frame]) or block.box)
        name = f"f{len(figures)}"
        figures.append(
            Figure(id=name, label=opening.label, caption=caption or None, page=unit.page, bbox=bbox)
        )
    return figures


def _caption(lines: list[Line], layout: Layout) -> str:
    """Without the line under it that gives the figure's own address or its source."""
    end = next((i for i, line in enumerate(lines) if i and CREDIT.match(line.text)), len(lines))
    return layout.text(lines[:end])


def _region(caption: TextBlock, blocks: list[TextBlock]) -> Box | None:
    """All that is drawn in the text-free area over the caption; failing that, beside or under."""
    frame, box = caption.frame, caption.box
    ink = _ink(frame, [block.box for block in blocks if block.label is Label.FIGURE])
    texts = [block for block in blocks if block is not caption and block.label is not Label.FIGURE]
    walls = [block.box for block in texts]
    margins = [block.box for block in texts if block.label is Label.FURNITURE]
    stacked = [wall for wall in walls if x_overlap(wall, box) > 0] + margins
    ceiling = max((wall.bottom for wall in stacked if wall.bottom < box.top), default=0)
    floor = min((wall.top for wall in stacked if wall.top > box.bottom), default=frame.height)
    for top, bottom in ((ceiling, box.top), (ceiling, floor)):
        level = [wall for wall in walls if y_overlap(wall, Box(0, top + 2, 0, bottom + 5)) > 0]
        left = max((wall.x1 for wall in level if wall.x1 < box.x0), default=0)
        right = min((wall.x0 for wall in level if wall.x0 > box.x1), default=frame.width)
        inside = ink[centred_in(ink, Box(left, top, right, bottom))]
        if len(inside):
            x0, y0 = np.maximum(inside[:, :2].min(axis=0), (0, top)).tolist()
            x1, y1 = np.minimum(inside[:, 2:].max(axis=0), (frame.width, bottom)).tolist()
            if min(x1 - x0, y1 - y0) > SMALLEST:
                return Box(x0, y0, x1, y1)
    return None


def _ink(frame: Frame, labels: list[Box]) -> Boxes:
    drawn = frame.graphics
    # Rules as wide as the page's text are its decoration more often than an axis.
    rules = drawn.rules[drawn.rules[:, 2] - drawn.rules[:, 0] < 0.7 * frame.width]
    ink = np.vstack([drawn.images, drawn.curves, drawn.shades, rules, np.reshape(labels, (-1, 4))])
    areas = (ink[:, 2:] - ink[:, :2]).prod(axis=1)
    return ink.compress(areas < BACKDROP * frame.width * frame.height, axis=0)
