"""Pictures of a document's pages and figures."""

import io
from typing import NamedTuple

from codex.document import Figure
from codex.export import Original
from codex.geometry import Box
from codex.pdf import render_page

_FIGURE_DPI = 200
_PAGE_DPI = 120
_PAGE_QUALITY = 70
_MARGIN = 2  # points around a figure, so that its outermost strokes stay whole


class PageImage(NamedTuple):
    jpeg: bytes
    width: float  # in points
    height: float


def figure_image(original: Original, figure: Figure) -> bytes:
    """The figure, cut from its page, as a PNG."""
    x0, top, x1, bottom = figure.bbox
    box = Box(x0 - _MARGIN, top - _MARGIN, x1 + _MARGIN, bottom + _MARGIN)
    image = render_page(
        original.data, figure.page, dpi=_FIGURE_DPI, box=box, password=original.password
    )
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3, dpi=(_FIGURE_DPI, _FIGURE_DPI))
    return png.getvalue()


def page_image(original: Original, number: int) -> PageImage:
    image = render_page(original.data, number, dpi=_PAGE_DPI, password=original.password)
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=_PAGE_QUALITY, optimize=True)
    return PageImage(jpeg.getvalue(), *(pixels * 72 / _PAGE_DPI for pixels in image.size))
