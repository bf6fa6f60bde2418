"""A whole document through pdfminer."""

import io
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from pdfminer.pdfdocument import (
    PDFDestinationNotFound,
    PDFDocument,
    PDFNoOutlines,
    PDFPasswordIncorrect,
)
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import dict_value, list_value, resolve1, resolve_all
from pdfminer.psparser import PSLiteral
from pdfminer.utils import decode_text

from codex.document import Notice
from codex.geometry import Box, Boxes, Ints, Mask
from codex.pdf import space
from codex.pdf.faults import locked
from codex.pdf.fonts import SHEARED, number_fonts
from codex.pdf.limits import choose_pages
from codex.pdf.miner.device import Device, Drawn, Fonts, Interpreter
from codex.pdf.paths import Outlines, sort_paths
from codex.pdf.recovery import Recovery
from codex.pdf.scans import settle_layer
from codex.pdf.types import Bookmark, Glyphs, Graphics, Hyperlink, Page, Pdf, no_glyphs

UNCHECKED = Notice(
    code="unchecked-symbols",
    message="read by pdfminer, which cannot check glyphs by their shapes: symbols may be wrong",
)


class Statements(NamedTuple):
    """The only evidence that this reader has: what the fonts state."""

    mapped: Mask
    glyphs: Glyphs

    def unmapped(self, rows: Ints) -> Mask:
        return ~self.mapped[rows]

    def inks(self, rows: Ints) -> Boxes:
        return self.glyphs.box[rows]

    def picture(self, first: int, last: int, size: float) -> None:
        return None


def read(data: bytes, pages: Collection[int] | None, password: str | None) -> Pdf:
    document = _open(data, password)
    all_pages = list(PDFPage.create_pages(document))
    recovery = Recovery()
    fonts = Fonts(recovery.faces)
    numbers = choose_pages(len(all_pages), pages)
    read_pages = [_page(all_pages[n - 1], n, fonts, recovery) for n in numbers]
    info = {
        key: decode_text(text)
        for entries in document.info
        for key, value in entries.items()
        if isinstance(text := resolve1(value), bytes) and text
    }
    bookmarks = list(_bookmarks(document, all_pages))
    return Pdf(
        len(all_pages), *number_fonts(read_pages, recovery.faces), bookmarks, info, [UNCHECKED]
    )


def _open(data: bytes, password: str | None) -> PDFDocument:
    for attempt in dict.fromkeys([password or "", ""]):
        with suppress(PDFPasswordIncorrect):
            return PDFDocument(PDFParser(io.BytesIO(data)), attempt)
    raise locked(password)


def _page(page: PDFPage, number: int, fonts: Fonts, recovery: Recovery) -> Page:
    width, height, matrix = space.display(page.mediabox, page.cropbox, page.rotate // 90 * 90)
    device = Device(fonts, number, (0, 0, width, height))
    to_display: Any = tuple(matrix.ravel().tolist())
    Interpreter(fonts, device).render_contents(page.resources, page.contents, to_display)
    glyphs, graphics = no_glyphs(), _graphics(device)
    if device.characters:
        drawn: Any = Drawn._make(map(np.array, zip(*device.characters, strict=True)))
        glyphs = _glyphs(drawn)
        seen = space.shown_in(glyphs, drawn.window)
        seen, graphics = settle_layer(glyphs, seen, drawn.inkless, graphics)
        glyphs = glyphs[seen]
        glyphs = recovery.mend(glyphs, Statements(drawn.mapped[seen], glyphs))
    return Page(number, width, height, glyphs, graphics, list(_links(page, matrix)))


def _glyphs(drawn: Any) -> Glyphs:
    """From the characters' fields as columns."""
    matrix = drawn.matrix.reshape(-1, 3, 2).astype(float)
    size, turn = space.size_and_turn(matrix[:, :2])
    baseline = np.where(turn % 2, matrix[:, 2, 0], matrix[:, 2, 1])
    own = np.tile([0, -space.DESCENT, 0, space.ASCENT], (len(size), 1))
    own[:, 2] = drawn.advance
    box = space.em_boxes(space.move_boxes(own, matrix), baseline, size, turn)
    font = drawn.font + SHEARED * space.leans(matrix[:, :2])
    return Glyphs(drawn.code, box, baseline, size, font, drawn.colour, turn, drawn.spaced)


def _graphics(device: Device) -> Graphics:
    rows = np.array(device.points, float).reshape(-1, 5)
    outlines = Outlines(rows[:, :2], rows[:, 2].astype(int), rows[:, 3] > 0, rows[:, 4] > 0)
    images = np.array(device.images, float).reshape(-1, 4)
    return sort_paths(outlines, images[:0], space.not_empty(images))


def _links(page: PDFPage, matrix: space.Matrix) -> Iterator[Hyperlink]:
    for note in map(dict_value, list_value(page.annots or [])):
        uri = resolve1(dict_value(note.get("A", {})).get("URI"))
        if isinstance(uri, bytes) and "Rect" in note:
            box = space.move_boxes(space.from_corners(resolve_all(note["Rect"]))[None], matrix)
            yield Hyperlink(uri.decode(errors="replace"), Box(*box[0].tolist()))


def _bookmarks(document: PDFDocument, pages: list[PDFPage]) -> Iterator[Bookmark]:
    numbers = {page.pageid: number for number, page in enumerate(pages, 1)}
    with suppress(PDFNoOutlines):
        for level, title, target, action, _ in document.get_outlines():
            place = _place(document, resolve1(target or dict_value(action or {}).get("D")))
            yield Bookmark(" ".join(title.split()), level, numbers.get(place))


def _place(document: PDFDocument, target: Any) -> object:
    """The object number of the page that a destination names."""
    if isinstance(target, bytes | PSLiteral):
        with suppress(PDFDestinationNotFound):
            name = target if isinstance(target, bytes) else target.name
            target = resolve1(document.get_dest(name))
    if isinstance(target, dict):
        target = resolve1(target.get("D"))
    return getattr(target[0], "objid", None) if isinstance(target, list) and target else None
