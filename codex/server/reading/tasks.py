"""What workers do for the reader. Workers import this module, so it leaves FastAPI out."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from codex.document import BBox
from codex.errors import UsageError
from codex.library.recipe import recipe_of
from codex.library.records import Record, record_of
from codex.pipeline.api import extract_input
from codex.pipeline.inputs import Content, read_input
from codex.pipeline.options import Options
from codex.server.reading.words import Quote, boxes_of

TALLEST = 2  # times the width asked for; a page that is narrower still is drawn smaller
JPEG_QUALITY = 85


class Pdf(NamedTuple):
    """A worker reads the file itself, so that a large one is not sent to it for each page."""

    path: Path
    password: str | None


def read(content: Content, options: Options) -> tuple[Record, str]:
    return record_of(extract_input(content, options)), recipe_of(options)


def sizes(pdf: Pdf) -> list[tuple[float, float]]:
    from codex.pdf.render import page_sizes

    return page_sizes(read_input(pdf.path).data, pdf.password)


def words(pdf: Pdf, number: int, quote: Quote, within: Sequence[BBox]) -> list[BBox]:
    from codex.pdf.pdfium import reader  # not read_pdf, which would wait for OCR on a scan

    (page,) = reader.read(read_input(pdf.path).data, [number], pdf.password).pages
    return boxes_of(quote, page.glyphs, within)


def picture(pdf: Pdf, number: int, pixels: int) -> bytes:
    """A page as a JPEG that is so many pixels wide."""
    from codex.pdf.render import page_sizes, render_page

    data = read_input(pdf.path).data
    pages = page_sizes(data, pdf.password)
    if not 1 <= number <= len(pages):
        raise UsageError(f"there is no page {number}", f"choose from 1 to {len(pages)}")
    width, height = pages[number - 1]
    dpi = 72 * pixels / max(width, height / TALLEST)
    jpeg = BytesIO()
    render_page(data, number, dpi=dpi, password=pdf.password).save(
        jpeg, "JPEG", quality=JPEG_QUALITY
    )
    return jpeg.getvalue()
