"""Which of a page's glyphs a reader of the page can see."""

import numpy as np
import pypdfium2.raw as raw

from codex.geometry import Boxes, Floats, Mask
from codex.pdf.pdfium.drawing import shown_boxes
from codex.pdf.pdfium.objects import Objects
from codex.pdf.pdfium.text import Text

WHITE = 0xFFFFFF
SLACK = 1.0  # points
MOST_PAIRS = 4_000_000  # of glyphs and shapes compared at a time


def unpainted(text: Text) -> Mask:
    """Glyphs that are drawn with no ink, as an OCR layer's are."""
    mode, alpha = text.runs.mode, text.runs.alpha
    clear = (mode == raw.FPDF_TEXTRENDERMODE_FILL) & (alpha == 0)
    return np.asarray((mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | clear)[text.run]


def out_of_sight(text: Text, objects: Objects) -> Mask:
    """Glyphs that are off the page, clipped away, or white on the bare page."""
    box = text.glyphs.box
    x, y = (box[:, 0] + box[:, 2]) / 2, (box[:, 1] + box[:, 3]) / 2
    rows = objects.rows(text.runs.address)
    x0, top, x1, bottom = objects.windows(rows).T[:, text.run]
    seen = (x0 - SLACK <= x) & (x <= x1 + SLACK) & (top - SLACK <= y) & (y <= bottom + SLACK)
    filled = text.runs.mode == raw.FPDF_TEXTRENDERMODE_FILL
    white = np.flatnonzero((text.glyphs.colour == WHITE) & filled[text.run] & seen)
    if len(white):
        shapes = ~np.isin(objects.kind, [raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM])
        seen[white] = on_any(x[white], y[white], shown_boxes(objects, np.flatnonzero(shapes)))
    return np.asarray(~seen)


def on_any(x: Floats, y: Floats, boxes: Boxes) -> Mask:
    """Whether each point is in one of the boxes."""
    inside = np.zeros(len(x), bool)
    step = max(MOST_PAIRS // max(len(x), 1), 1)
    for start in range(0, len(boxes), step):
        x0, top, x1, bottom = boxes[start : start + step].T[..., None]
        inside |= ((x0 <= x) & (x <= x1) & (top <= y) & (y <= bottom)).any(axis=0)
    return inside
