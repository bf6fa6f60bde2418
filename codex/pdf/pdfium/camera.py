"""Evidence on a page's glyphs, with pictures of them as PDFium draws them."""

import ctypes
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as raw

from codex.geometry import Boxes, Floats, Ints, Mask
from codex.pdf import space
from codex.pdf.pdfium import calls
from codex.pdf.pdfium.calls import Handle
from codex.pdf.pdfium.text import ink_boxes
from codex.pdf.recovery.shapes import EM, FAINT, Picture

MARGIN = 2.5  # pixels
MOST_PIXELS = 4_000_000  # in the picture of one text object


class Camera:
    def __init__(
        self, page: pypdfium2.PdfPage, text: Handle, index: Ints, display: space.Matrix
    ) -> None:
        self._page, self._text, self._index, self._display = page, text, index, display
        self._last: tuple[int, Floats | None] = 0, None

    def unmapped(self, rows: Ints) -> Mask:
        index = self._index[rows].tolist()
        return np.asarray(
            calls.results("FPDFText_HasUnicodeMapError", repeat(self._text), index) == 1
        )

    def inks(self, rows: Ints) -> Boxes:
        return space.move_boxes(ink_boxes(self._text, self._index[rows]), self._display)

    def picture(self, first: int, last: int, size: float) -> Picture | None:
        index = int(self._index[first])
        owner = calls.bare("FPDFText_GetTextObject", ctypes.c_ssize_t)(self._text, index)
        if self._stands_in(index, owner):
            return None
        held = [calls.handle(owner)]
        placed = calls.MATRICES.of("FPDFText_GetMatrix", repeat(self._text), rows=[index])
        own = calls.MATRICES.of("FPDFPageObj_GetMatrix", rows=held)
        placed, own = placed.reshape(3, 2).astype(float), own.reshape(3, 2).astype(float)
        if not (np.linalg.det(placed[:2]) and np.linalg.det(own[:2])):
            return None
        # The picture's axes on the page: along the baseline, and down.
        sign = np.sign(calls.NUMBERS.of("FPDFTextObj_GetFontSize", rows=held)[0, 0])
        x, y = sign * placed[0] / np.hypot(*placed[0])
        axes = np.array([[x, y], [y, -x]]) * (size / EM)
        to_picture = _inverse(np.vstack([axes, placed[2]]))
        inks = ink_boxes(self._text, self._index[first : last + 1])
        loose = calls.RECTANGLES.of("FPDFText_GetLooseCharBox", repeat(self._text), rows=[index])
        boxes = space.move_boxes(np.vstack([inks, loose[:, [0, 3, 2, 1]]]), to_picture)
        least, greatest = boxes[:-1, :2].min(axis=0) - MARGIN, boxes[:-1, 2:].max(axis=0) + MARGIN

        # The object is drawn alone, in the space of the form that holds it.
        to_form = space.then(space.then(np.vstack([axes, placed[2]]), _inverse(placed)), own)
        scale = 1 / np.hypot(*to_form[0])
        left, bottom, right, top = calls.BOUNDS.of("FPDFPageObj_GetBounds", rows=held)[0].tolist()
        areas = (right - left) * (top - bottom) * scale**2, np.prod(greatest - least)
        if not max(areas) < MOST_PIXELS or (drawn := self._draw(owner, scale)) is None:
            return None
        to_bitmap = space.then(to_form, scale * np.array([[1, 0], [0, -1], [-left, top]]))
        ink = _sample(drawn, to_bitmap, least, greatest)
        return Picture(
            _without_neighbours(ink) if first == last else ink,
            -least[1],
            boxes[-1, 2] - boxes[-1, 0],
        )

    def _stands_in(self, index: int, owner: int) -> bool:
        """Whether the character is part of a replacement text, all of which has one origin."""
        near = [index - 1, index, index + 1]
        origins = calls.ORIGINS.of("FPDFText_GetCharOrigin", repeat(self._text), rows=near)
        owners = calls.addresses("FPDFText_GetTextObject", repeat(self._text), near)
        real = calls.results("FPDFText_IsGenerated", repeat(self._text), near) == 0
        return int(((origins == origins[1]).all(axis=1) & (owners == owner) & real).sum()) > 1

    def _draw(self, owner: int, scale: float) -> Floats | None:
        if self._last[0] != owner:
            pointer: Any = ctypes.cast(owner, raw.FPDF_PAGEOBJECT)
            bitmap = raw.FPDFTextObj_GetRenderedBitmap(self._page.pdf, self._page, pointer, scale)
            self._last = owner, _coverage(bitmap) if bitmap else None
        return self._last[1]


def _coverage(bitmap: Any) -> Floats:
    """How much of each pixel is painted, with an empty border. The bitmap is freed."""
    shape = raw.FPDFBitmap_GetHeight(bitmap), raw.FPDFBitmap_GetWidth(bitmap), 4
    pixels = ctypes.string_at(raw.FPDFBitmap_GetBuffer(bitmap), shape[0] * shape[1] * 4)
    raw.FPDFBitmap_Destroy(bitmap)
    coverage = np.zeros((shape[0] + 2, shape[1] + 2), np.float32)
    coverage[1:-1, 1:-1] = np.frombuffer(pixels, np.uint8).reshape(shape)[..., 3]
    return coverage / max(coverage.max(), 1)


def _sample(drawn: Floats, matrix: space.Matrix, least: Floats, greatest: Floats) -> Floats:
    x, y = (np.arange(low, high) + 0.5 for low, high in zip(least, greatest, strict=True))
    column, row = (
        (x * a + (y * b + shift + 1)[:, None]).astype(int).clip(0, side - 1)
        for (a, b, shift), side in zip(matrix.T, drawn.shape[::-1], strict=True)
    )
    return np.asarray(drawn[row, column])


def _without_neighbours(ink: Floats) -> Floats:
    """Ink that comes in over the margin is a neighbour's, unless it is most of the picture."""
    dark = ink > FAINT
    foreign = np.zeros_like(dark)
    foreign[:, [0, -1]] = dark[:, [0, -1]]
    reached = 0
    while reached < (reached := int(foreign.sum())):
        foreign[:, 1:] |= foreign[:, :-1]
        foreign[:, :-1] |= foreign[:, 1:]
        foreign[1:] |= foreign[:-1]
        foreign[:-1] |= foreign[1:]
        foreign &= dark
    return np.where(foreign, 0, ink) if 0 < reached < 0.6 * dark.sum() else ink


def _inverse(matrix: space.Matrix) -> space.Matrix:
    (a, b), (c, d), (e, f) = matrix.tolist()
    inverse = np.array([[d, -b], [-c, a], [c * f - d * e, b * e - a * f]]) / (a * d - b * c)
    return np.asarray(inverse)
