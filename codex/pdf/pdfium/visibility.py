"""Which of a page's glyphs a reader of the page can see."""

import numpy as np
import pypdfium2.raw as raw

from codex.geometry import Boxes, Floats, Ints, Mask
from codex.pdf import space
from codex.pdf.pdfium import calls
from codex.pdf.pdfium.drawing import shown_boxes
from codex.pdf.pdfium.objects import Objects
from codex.pdf.pdfium.text import Text

WHITE = 0xFFFFFF
SAME_PLACE = 2.0  # points
MOST_PATCHES = 200
MOST_PAIRS = 4_000_000  # of glyphs and shapes compared at a time


def unpainted(text: Text) -> Mask:
    """Glyphs that are drawn with no ink, as an OCR layer's are."""
    mode, alpha = text.runs.mode, text.runs.alpha
    clear = (mode == raw.FPDF_TEXTRENDERMODE_FILL) & (alpha == 0)
    return np.asarray((mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | clear)[text.run]


def in_sight(text: Text, objects: Objects, shades: Boxes) -> Mask:
    """Glyphs that are not off the page, clipped away, whited out, or white on the bare page."""
    rows = objects.rows(text.runs.address)
    seen = space.shown_in(text.glyphs, objects.windows(rows).take(text.run, axis=0))
    if len(shades) and len(rows):
        seen &= ~_whited_out(text.glyphs.box, rows[text.run], objects, shades)
    filled = text.runs.mode == raw.FPDF_TEXTRENDERMODE_FILL
    white = np.flatnonzero((text.glyphs.colour == WHITE) & filled[text.run] & seen)
    if len(white):
        shapes = ~np.isin(objects.kind, [raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_FORM])
        x0, top, x1, bottom = text.glyphs.box[white].T
        backdrops = shown_boxes(objects, np.flatnonzero(shapes))
        seen[white] = _on_any((x0 + x1) / 2, (top + bottom) / 2, backdrops)
    if not seen.all():
        hidden = np.flatnonzero(np.bincount(text.run, seen, len(rows)) == 0)
        seen |= np.isin(text.run, hidden[_shown_again(rows[hidden], rows, objects)])
    return seen


def _shown_again(hidden: Ints, reported: Ints, objects: Objects) -> Mask:
    """Which hidden objects are drawn again in sight. PDFium reports only the first twin."""
    texts = np.flatnonzero(objects.kind == raw.FPDF_PAGEOBJ_TEXT)
    twins = np.setdiff1d(texts, reported)[:MOST_PATCHES]
    if not len(hidden) or not len(twins):
        return np.zeros(len(hidden), bool)
    boxes = objects.bounds(twins)
    shown = (abs(space.intersect(boxes, objects.windows(twins)) - boxes) < SAME_PLACE).all(axis=1)
    inks = calls.COLOURS.of("FPDFPageObj_GetFillColor", rows=calls.handles(objects.address[twins]))
    shown &= (inks[:, :3] != 0xFF).any(axis=1)
    same = abs(objects.bounds(hidden)[:, None] - boxes[shown]).max(axis=2) < SAME_PLACE
    return np.asarray(same.any(axis=1))


def _whited_out(boxes: Boxes, drawn: Ints, objects: Objects, shades: Boxes) -> Mask:
    """Glyphs under an opaque white rectangle. `drawn` is the row of each glyph's object."""
    # Paths inside forms are passed over, as a form may be transparent as a whole.
    rows = np.flatnonzero((objects.kind == raw.FPDF_PAGEOBJ_PATH) & (objects.form == 0))
    rows = rows[rows > drawn.min()]
    colours = calls.COLOURS.of(
        "FPDFPageObj_GetFillColor", rows=calls.handles(objects.address[rows])
    )
    rows = rows[(colours == 0xFF).all(axis=1)][:MOST_PATCHES]
    covered = np.zeros(len(boxes), bool)
    if not len(rows):
        return covered
    paths = calls.handles(objects.address[rows])
    filled = calls.MODES.of("FPDFPath_GetDrawMode", rows=paths)[:, 0] != 0
    rows = rows[filled & (calls.results("FPDFPageObj_HasTransparency", paths) == 0)]
    patches = objects.bounds(rows)
    square = (abs(patches[:, None] - shades[:MOST_PATCHES]).max(axis=2) < 1).any(axis=1)
    rows = rows[square]
    x0, top, x1, bottom = boxes.T
    inset = (bottom - top) / 4  # ink does not fill an em
    for row, patch in zip(
        rows, space.intersect(patches[square], objects.windows(rows)), strict=True
    ):
        across = (patch[0] <= x0) & (x1 <= patch[2]) & (drawn < row)
        covered |= across & (patch[1] <= top + inset) & (bottom - inset <= patch[3])
    return covered


def _on_any(x: Floats, y: Floats, boxes: Boxes) -> Mask:
    """Whether each point is in one of the boxes."""
    inside = np.zeros(len(x), bool)
    step = max(MOST_PAIRS // max(len(x), 1), 1)
    for start in range(0, len(boxes), step):
        x0, top, x1, bottom = boxes[start : start + step].T[..., None]
        inside |= ((x0 <= x) & (x <= x1) & (top <= y) & (y <= bottom)).any(axis=0)
    return inside
