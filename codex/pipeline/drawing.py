"""Pages with what was found drawn over them: blocks, labels, reading order and table cells."""

from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from codex.document import BBox, Document, Label
from codex.pdf import render_page

Colour = tuple[int, int, int]

COLOURS: dict[Label, Colour] = {
    Label.TITLE: (200, 0, 60),
    Label.AUTHOR: (220, 90, 0),
    Label.AFFILIATION: (160, 120, 0),
    Label.ABSTRACT: (130, 50, 190),
    Label.KEYWORDS: (190, 50, 160),
    Label.METADATA: (130, 90, 60),
    Label.HEADING: (220, 30, 30),
    Label.PARAGRAPH: (30, 100, 210),
    Label.LIST_ITEM: (0, 140, 190),
    Label.EQUATION: (100, 70, 220),
    Label.CAPTION: (220, 90, 0),
    Label.FIGURE: (190, 50, 160),
    Label.TABLE: (0, 140, 70),
    Label.TABLE_NOTE: (100, 140, 0),
    Label.FOOTNOTE: (130, 90, 60),
    Label.REFERENCE: (0, 130, 130),
    Label.FURNITURE: (120, 120, 120),
}
THREAD = (30, 100, 210, 150)
FAINT, STRONG = 22, 70  # opacity of a box's fill
TAG_POINTS = 6


def draw_pages(
    document: Document, data: bytes, dpi: float, password: str | None
) -> Iterator[tuple[int, bytes]]:
    """The number and PNG of each page on which something was found."""
    pages = {block.page for block in document.blocks} | {figure.page for figure in document.figures}
    for number in sorted(pages):
        image = render_page(data, number, dpi=dpi, password=password)
        draw_findings(Canvas(image, dpi / 72), document, number)
        png = BytesIO()
        image.save(png, "PNG", compress_level=3)
        yield number, png.getvalue()


class Canvas:
    """Draws on a page's picture, in points."""

    def __init__(self, image: Image.Image, scale: float) -> None:
        self._draw = ImageDraw.Draw(image, "RGBA")
        self._scale = scale
        self._font = ImageFont.load_default(TAG_POINTS * scale)

    def box(self, bbox: BBox, colour: Colour, opacity: int = FAINT) -> None:
        self._draw.rectangle([edge * self._scale for edge in bbox], (*colour, opacity), colour)

    def tag(self, bbox: BBox, text: str, colour: Colour, right: bool = False) -> None:
        """A word that stands on the top edge of a box."""
        corner = (bbox[2 if right else 0] * self._scale, bbox[1] * self._scale)
        anchor = "rd" if right else "ld"
        self._draw.rectangle(self._draw.textbbox(corner, text, self._font, anchor), (*colour, 215))
        self._draw.text(corner, text, "white", self._font, anchor)

    def thread(self, start: BBox, end: BBox) -> None:
        ends = [((x0 + x1) / 2, (top + bottom) / 2) for x0, top, x1, bottom in (start, end)]
        self._draw.line([(x * self._scale, y * self._scale) for x, y in ends], THREAD)


def draw_findings(canvas: Canvas, document: Document, page: int) -> None:
    blocks = [(n, block) for n, block in enumerate(document.blocks) if block.page == page]
    for _, block in blocks:
        canvas.box(block.bbox, COLOURS[block.label])
    flow = [block.bbox for _, block in blocks if block.label is not Label.FURNITURE]
    for start, end in pairwise(flow):
        canvas.thread(start, end)
    for figure in document.figures:
        if figure.page == page:
            canvas.box(figure.bbox, COLOURS[Label.FIGURE])
            canvas.tag(figure.bbox, figure.id, COLOURS[Label.FIGURE], right=True)
    for table in document.tables:
        for cell in table.cells:
            if cell.page == page and cell.bbox:
                canvas.box(cell.bbox, COLOURS[Label.TABLE], STRONG if cell.header else FAINT)
        if table.page == page and table.bbox:
            canvas.tag(table.bbox, table.id, COLOURS[Label.TABLE], right=True)
    for position, block in blocks:
        canvas.tag(block.bbox, f"{position} {block.label}", COLOURS[block.label])
