"""Where the drawing that a caption belongs to stands on the page."""

import numpy as np

from codex.document import Label
from codex.geometry import Box, Boxes, centred_in, x_overlap, y_overlap
from codex.layout.captions import caption_label
from codex.layout.types import Frame, TextBlock

# In points.
SMALLEST = 25.0  # in width and in height
BESIDE = 45.0  # between a side caption and its drawing
PANEL_GAP = 12.0
MOST_PANELS = 8  # one under another
PROSE_LINE = 30  # characters
BACKDROP = 0.85  # of the page's area: a scan or a background, not a figure


def figure_region(caption: TextBlock, blocks: list[TextBlock]) -> Box | None:
    """All that is drawn in the text-free area over the caption; failing that, beside or under."""
    frame, box = caption.frame, caption.box
    labels = (caption_label(b.lines[0].text) for b in blocks if b.label is Label.CAPTION)
    tabled = any(label and label.kind == "table" for label in labels)
    texts = [block for block in blocks if block is not caption and _is_wall(block, tabled)]
    walls = [block.box for block in texts]
    margins = [block.box for block in texts if block.label is Label.FURNITURE]
    ink = _ink(frame, [block.box for block in blocks if block.label is Label.FIGURE], margins)
    stacked = [wall for wall in walls if x_overlap(wall, box) > 0] + margins
    ceiling = max((wall.bottom for wall in stacked if wall.bottom < box.top), default=0)
    floor = min((wall.top for wall in stacked if wall.top > box.bottom), default=frame.height)
    return (
        _between(ceiling, box.top, box, ink, walls)
        or _beside(box, ink)
        or _between(box.bottom, floor, box, ink, walls)
    )


def _is_wall(block: TextBlock, page_has_table: bool) -> bool:
    """Odd words in a diagram may be taken for anything, and do not end it."""
    if block.label is Label.TABLE:
        return page_has_table
    if block.label in (Label.CAPTION, Label.FURNITURE):
        return True
    worded = any(len(line.text) > PROSE_LINE for line in block.lines)
    return worded and block.label not in (Label.FIGURE, Label.EQUATION)


def _between(top: float, bottom: float, caption: Box, ink: Boxes, walls: list[Box]) -> Box | None:
    """What is drawn between two heights, as far to each side as no text stands."""
    level = [wall for wall in walls if y_overlap(wall, Box(0, top + 2, 0, bottom + 5)) > 0]
    left = max((wall.x1 for wall in level if wall.x1 < caption.x0), default=-np.inf)
    right = min((wall.x0 for wall in level if wall.x0 > caption.x1), default=np.inf)
    inside = ink[centred_in(ink, Box(left, top, right, bottom))]
    found = _around(inside)
    if not found or x_overlap(found, caption) <= 0:
        return None
    return _if_large(found._replace(top=max(found.top, top), bottom=min(found.bottom, bottom)))


def _beside(caption: Box, ink: Boxes) -> Box | None:
    for side in (ink[ink[:, 0] > caption.x1], ink[ink[:, 2] < caption.x0]):
        found: Box | None = caption
        for gap in [0.0] + [PANEL_GAP] * MOST_PANELS:
            if found:
                level = (side[:, 3] > found.top - gap) & (side[:, 1] < found.bottom + gap)
                found = _around(side[level])
        if found and x_overlap(found, caption) > -BESIDE and _if_large(found):
            return found
    return None


def _around(ink: Boxes) -> Box | None:
    if not len(ink):
        return None
    return Box(*ink[:, :2].min(axis=0).tolist(), *ink[:, 2:].max(axis=0).tolist())


def _if_large(box: Box) -> Box | None:
    return box if min(box.width, box.height) > SMALLEST else None


def _ink(frame: Frame, labels: list[Box], margins: list[Box]) -> Boxes:
    drawn = frame.graphics
    # Rules as wide as the page's text are its decoration more often than an axis.
    rules = drawn.rules[drawn.rules[:, 2] - drawn.rules[:, 0] < 0.7 * frame.width]
    ink = np.vstack([drawn.images, drawn.curves, drawn.shades, rules, np.reshape(labels, (-1, 4))])
    ink = ink.clip(0, [frame.width, frame.height] * 2)
    kept = (ink[:, 2:] - ink[:, :2]).prod(axis=1) < BACKDROP * frame.width * frame.height
    for head in margins:
        if head.bottom < frame.height / 8:  # a logo stands level with the running head
            kept &= (ink[:, 1] > head.bottom) | (ink[:, 3] > head.bottom + SMALLEST)
    return ink.compress(kept, axis=0)
