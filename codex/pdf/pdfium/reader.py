"""A whole document through PDFium."""

import ctypes
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as raw

from codex.geometry import Box
from codex.pdf import space
from codex.pdf.faults import locked
from codex.pdf.fonts import Face, describe_face, number_fonts
from codex.pdf.limits import check_glyphs, choose_pages
from codex.pdf.pdfium import calls
from codex.pdf.pdfium.camera import Camera
from codex.pdf.pdfium.drawing import read_graphics
from codex.pdf.pdfium.objects import read_objects
from codex.pdf.pdfium.text import close_gaps, read_text
from codex.pdf.pdfium.visibility import in_sight, unpainted
from codex.pdf.recovery import Recovery
from codex.pdf.scans import settle_layer
from codex.pdf.types import Bookmark, Hyperlink, Page, Pdf


def read(data: bytes, pages: Collection[int] | None, password: str | None) -> Pdf:
    def names() -> Mapping[tuple[str, int], str]:
        from codex.pdf.miner.names import named_characters  # slow to import, and seldom needed

        return named_characters(data, password)

    recovery = Recovery(cache(names))
    with ExitStack() as stack:
        document = stack.enter_context(closing(open_document(data, password)))

        @cache
        def face_number(address: int) -> int:
            font = ctypes.cast(address, raw.FPDF_FONT)
            # PDFium frees a font with the last object that uses it. Holding one saves loading
            # the font again for every page, and keeps its address its own.
            stack.callback(
                raw.FPDFPageObj_Destroy, raw.FPDFPageObj_CreateTextObj(document, font, 1)
            )
            recovery.faces.append(_face(font))
            return len(recovery.faces) - 1

        read_pages = []
        for number in choose_pages(len(document), pages):
            with closing(document[number - 1]) as page:
                read_pages.append(_page(page, number, face_number, recovery))
        info = document.get_metadata_dict(skip_empty=True)
        numbered, fonts = number_fonts(read_pages, recovery.faces)
        return Pdf(len(document), numbered, fonts, _bookmarks(document), info)


def open_document(data: bytes, password: str | None) -> pypdfium2.PdfDocument:
    # A password that is given for a whole batch must not shut the files that need none.
    for attempt in dict.fromkeys([password, None]):
        try:
            return pypdfium2.PdfDocument(data, attempt)
        except pypdfium2.PdfiumError as error:
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise
    raise locked(password)


def _page(
    page: pypdfium2.PdfPage, number: int, face_number: Callable[[int], int], recovery: Recovery
) -> Page:
    shown = page.get_bbox()  # the crop box within the media box, either of which may be inherited
    media = shown if shown[2] > shown[0] and shown[3] > shown[1] else page.get_mediabox()
    display = space.display(media, shown, page.get_rotation())
    objects = read_objects(calls.handle(page.raw), display)
    graphics = read_graphics(objects)
    text_page = page.get_textpage()
    handle, count = calls.handle(text_page.raw), text_page.count_chars()
    check_glyphs(count, number)
    text = read_text(handle, count, display.matrix, face_number)

    if any(face.type3 for face in recovery.faces):
        close_gaps(text, np.array([face.type3 for face in recovery.faces]))
    seen = in_sight(text, objects, graphics.shades)
    seen, graphics = settle_layer(text.glyphs, seen, unpainted(text), graphics)
    if not seen.all():
        text = text._replace(glyphs=text.glyphs[seen], place=text.place[seen])
    glyphs = recovery.mend(text.glyphs, Camera(page, handle, text.place, display.matrix))
    links = _links(page, display.matrix)
    return Page(number, display.width, display.height, glyphs, graphics, links)


def _face(font: Any) -> Face:
    name = calls.string(raw.FPDFFont_GetBaseFontName, font).rstrip(b"\0").decode(errors="replace")
    angle, length = ctypes.c_int(), ctypes.c_size_t()
    raw.FPDFFont_GetItalicAngle(font, angle)
    flags = max(raw.FPDFFont_GetFlags(font), 0)
    face = describe_face(name, flags, raw.FPDFFont_GetWeight(font), angle.value)
    # Any font but one of Type 3 has a program: its own, or the one that stands in for it.
    raw.FPDFFont_GetFontData(font, None, 0, length)
    embedded, type3 = raw.FPDFFont_GetIsEmbedded(font) == 1, not length.value
    return replace(face, has_shapes=embedded or type3, type3=type3)


def _links(page: pypdfium2.PdfPage, matrix: space.Matrix) -> list[Hyperlink]:
    position, link, found = ctypes.c_int(), ctypes.c_void_p(), []
    arguments = calls.handle(page.raw), ctypes.byref(position), ctypes.byref(link)
    while calls.bare("FPDFLink_Enumerate")(*arguments):
        found.append(link.value)
    if not found:
        return []
    links = np.array(found)
    actions = calls.addresses("FPDFLink_GetAction", calls.handles(links))
    outward = calls.results("FPDFAction_GetType", calls.handles(actions)) == raw.PDFACTION_URI
    corners = calls.RECTANGLES.of("FPDFLink_GetAnnotRect", rows=calls.handles(links[outward]))
    boxes = space.move_boxes(np.sort(corners.reshape(-1, 2, 2), axis=1).reshape(-1, 4), matrix)
    read_uri, document = calls.bare("FPDFAction_GetURIPath"), calls.handle(page.pdf.raw)
    uris = (calls.string(read_uri, document, action) for action in calls.handles(actions[outward]))
    return [
        Hyperlink(uri.rstrip(b"\0").decode(errors="replace"), Box(*box))
        for uri, box in zip(uris, boxes.tolist(), strict=True)
    ]


def _bookmarks(document: pypdfium2.PdfDocument) -> list[Bookmark]:
    bookmarks = []
    for entry in document.get_toc():
        title = calls.string(raw.FPDFBookmark_GetTitle, entry.raw).decode("utf-16-le", "replace")
        target = entry.get_dest()
        index = target.get_index() if target else None
        page = None if index is None else index + 1
        bookmarks.append(Bookmark(" ".join(title.replace("\0", "").split()), entry.level + 1, page))
    return bookmarks
