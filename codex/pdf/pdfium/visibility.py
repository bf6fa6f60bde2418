"""Which of a page's glyphs a reader of the page can see."""

import numpy as np
import pypdfium2.raw as raw

from codex.geometry import Boxes, Floats, Mask
from codex.pdf import space
from codex.pdf.pdfium.drawing import shown_boxes
from codex.pdf.pdfium.objects import Objects
from codex.pdf.pdfium.text import Text

WHITE = 0xFFFFFF
MOST_PAIRS = 4_000_000  # of glyphs and shapes compared at a time


def unpainted(text: Text) -> Mask:
    """Glyphs that are drawn with no ink, as an OCR layer's are."""
    mode, alpha = text.runs.mode, text.runs.alpha
    clear = (mode == raw.FPDF_TEXTRENDERMODE_FILL) & (alpha == 0)
    return np.asarray((mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | clear)[text.run]


def in_sight(text: Text, objects: Objects) -> Mask:
    """Glyphs that are not off the page, clipped away, or white on the bare page."""
    rows = objects.rows(text.runs.address)
    seen = space.shown_in(text.glyphs, objects.windows(rows).take(text.run, axis=0))
    filled = text.runs.mode == raw.FPDF_TEXTRENDERMODE_FILL
    white = np.flatnonzero((text.glyphs.colour == WHITE) & filled[text.run] & seen)
    if len(white):
        shapes = ~np.isin(objects.kind, [raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM])
        x0, top, x1, bottom = text.glyphs.box[white].T
        backdrops = shown_boxes(objects, np.flatnonzero(shapes))
        seen[white] = _on_any((x0 + x1) / 2, (top + bottom) / 2, backdrops)
    return seen


def _on_any(x: Floats, y: Floats, boxes: Boxes) -> Mask:
    """Whether each point is in one of the boxes."""
    inside = np.zeros(len(x), bool)
    step = max(MOST_PAIRS // max(len(x), 1), 1)
    for start in range(0, len(boxes), step):
        x0, top, x1, bottom = boxes[start : start + step].T[..., None]
        inside |= ((x0 <= x) & (x <= x1) & (top <= y) & (y <= bottom)).any(axis=0)
    return inside
