"""A whole document through PDFium."""

import ctypes
from collections.abc import Collection
from contextlib import closing
from functools import cache
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as raw

from codex.geometry import Box
from codex.pdf import space
from codex.pdf.fonts import describe_font
from codex.pdf.pdfium import calls
from codex.pdf.pdfium.drawing import read_graphics
from codex.pdf.pdfium.text import read_glyphs
from codex.pdf.types import Bookmark, Font, Hyperlink, Page, Pdf


def read(data: bytes, pages: Collection[int] | None, password: str | None) -> Pdf:
    fonts: dict[Font, int] = {}
    with closing(pypdfium2.PdfDocument(data, password)) as document:
        numbers = [n for n in range(1, len(document) + 1) if pages is None or n in pages]
        read_pages = [_page(document, number, fonts) for number in numbers]
        info = document.get_metadata_dict(skip_empty=True)
        return Pdf(len(document), read_pages, list(fonts), _bookmarks(document), info)


def _page(document: pypdfium2.PdfDocument, number: int, fonts: dict[Font, int]) -> Page:
    @cache
    def font_number(address: int) -> int:
        return fonts.setdefault(_font(ctypes.cast(address, raw.FPDF_FONT)), len(fonts))

    with closing(document[number - 1]) as page:
        width, height, matrix = space.display(page.get_bbox(), page.get_rotation())
        text = page.get_textpage()
        glyphs = read_glyphs(calls.handle(text.raw), matrix, font_number)
        graphics = read_graphics(calls.handle(page.raw), matrix)
        return Page(number, width, height, glyphs, graphics, _links(document, page, matrix))


def _font(font: Any) -> Font:
    name = calls.string(raw.FPDFFont_GetBaseFontName, font).rstrip(b"\0").decode(errors="replace")
    angle = ctypes.c_int()
    raw.FPDFFont_GetItalicAngle(font, angle)
    flags = max(raw.FPDFFont_GetFlags(font), 0)
    return describe_font(name, flags, raw.FPDFFont_GetWeight(font), angle.value)


def _links(
    document: pypdfium2.PdfDocument, page: pypdfium2.PdfPage, matrix: space.Matrix
) -> list[Hyperlink]:
    uris, areas = [], []
    position, link, area = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page.raw, position, link):
        action = raw.FPDFLink_GetAction(link)
        if raw.FPDFAction_GetType(action) == raw.PDFACTION_URI:
            uri = calls.string(raw.FPDFAction_GetURIPath, document.raw, action)
            raw.FPDFLink_GetAnnotRect(link, area)
            uris.append(uri.rstrip(b"\0").decode(errors="replace"))
            areas.append((area.left, area.bottom, area.right, area.top))
    boxes = space.move_boxes(np.reshape(areas, (-1, 4)), matrix).tolist()
    return [Hyperlink(uri, Box(*box)) for uri, box in zip(uris, boxes, strict=True)]


def _bookmarks(document: pypdfium2.PdfDocument) -> list[Bookmark]:
    bookmarks = []
    for entry in document.get_toc():
        title = calls.string(raw.FPDFBookmark_GetTitle, entry.raw).decode("utf-16-le", "replace")
        target = entry.get_dest()
        index = target.get_index() if target else None
        page = None if index is None else index + 1
        bookmarks.append(Bookmark(" ".join(title.replace("\0", "").split()), entry.level + 1, page))
    return bookmarks
