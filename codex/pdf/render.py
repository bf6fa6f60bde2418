"""Pages as pictures."""

from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from pypdfium2 import PdfiumError

from codex.errors import InputError
from codex.geometry import Box
from codex.pdf.pdfium.reader import open_document

if TYPE_CHECKING:
    from PIL.Image import Image


def render_page(
    data: bytes,
    number: int,
    *,
    dpi: float = 144,
    box: Box | None = None,
    password: str | None = None,
) -> "Image":
    """The page as displayed, or the part of it inside a box. A point is dpi / 72 pixels."""
    with ExitStack() as stack:
        try:
            page = stack.enter_context(closing(open_document(data, password)))[number - 1]
        except PdfiumError as error:
            raise InputError(
                f"page {number} cannot be drawn", "save a new copy from a viewer"
            ) from error
        width, height = page.get_size()
        x0, top, x1, bottom = box or (0, 0, width, height)
        margins = [max(margin, 0) for margin in (x0, height - bottom, width - x1, top)]
        image: Image = page.render(dpi / 72, crop=margins).to_pil().convert("RGB")
        return image


def page_sizes(data: bytes, password: str | None = None) -> list[tuple[float, float]]:
    """The width and height of each page as displayed, in points. No page's content is read."""
    try:
        with closing(open_document(data, password)) as document:
            return [document.get_page_size(index) for index in range(len(document))]
    except PdfiumError as error:
        raise InputError("its pages cannot be drawn", "save a new copy from a viewer") from error
