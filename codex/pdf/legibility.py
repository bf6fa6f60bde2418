"""Sends pages with no usable text to OCR."""

import shutil
from dataclasses import fields, replace

import numpy as np

from codex.document import Notice
from codex.errors import InputError, NoTextError
from codex.geometry import Box, centred_in
from codex.pdf.recovery.encodings import UNKNOWN
from codex.pdf.render import render_page
from codex.pdf.scans import is_scan, with_recognised
from codex.pdf.types import Font, Glyphs, Page, Pdf

OCR_FONT = Font("OCR", bold=False, italic=False)
GET_OCR = "install Tesseract for OCR (apt-get install tesseract-ocr, or brew install tesseract)"
DPI = 300
MOST_PIXELS = 30_000_000
SPACE = np.array([-2, -2, 2, 2])  # points around a printed glyph
GARBLED = 0.3  # the share of unreadable glyphs at which a page's text is of no use


def make_legible(pdf: Pdf, data: bytes, password: str | None) -> Pdf:
    pages, warnings, fonts, lost = [], list(pdf.warnings), pdf.fonts, 0
    for page in pdf.pages:
        if _garbled(page.glyphs) or is_scan(page):
            installed = shutil.which("tesseract")
            if installed and (read := _recognised(page, data, password, len(pdf.fonts))):
                page, fonts = read, [*pdf.fonts, OCR_FONT]
                warnings.append(_notice("ocr", page, "read by OCR, so characters may be wrong"))
            elif not installed:
                lost += 1
                warnings.append(_notice("no-text", page, f"no usable text; {GET_OCR}"))
        pages.append(page)
    if lost == len(pages) or all(_garbled(p.glyphs) or not len(p.glyphs) for p in pages):
        if lost:
            raise NoTextError("it has no text layer that can be read", GET_OCR)
        raise NoTextError("it has no text that can be read", "check that its pages show any")
    return replace(pdf, pages=pages, fonts=fonts, warnings=warnings)


def _notice(code: str, page: Page, message: str) -> Notice:
    return Notice(code=code, page=page.number, message=message)


def _garbled(glyphs: Glyphs) -> bool:
    return bool((glyphs.code == ord(UNKNOWN)).sum() > GARBLED * len(glyphs))


def _recognised(page: Page, data: bytes, password: str | None, font: int) -> Page | None:
    """The page with the text that OCR finds, if it finds any."""
    from codex.pdf.tesseract import recognise

    dpi = min(DPI, 72 * (MOST_PIXELS / (page.width * page.height)) ** 0.5)
    try:
        image = render_page(data, page.number, dpi=dpi, password=password)
    except InputError:  # the second reader's pages
        return None
    found = recognise(image, dpi, font)
    if not len(found) or _garbled(found):
        return None
    if len(stamp := page.glyphs) and not _garbled(stamp):
        again = np.any([centred_in(found.box, Box(*box)) for box in stamp.box + SPACE], axis=0)
        parts = found[~again], stamp
        found = Glyphs(
            *(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(Glyphs))
        )
    return with_recognised(page, found)
