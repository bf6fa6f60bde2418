"""Pages as pictures."""

from contextlib import closing
from typing import TYPE_CHECKING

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
    with closing(open_document(data, password)) as document:
        page = document[number - 1]
        width, height = page.get_size()
        x0, top, x1, bottom = box or (0, 0, width, height)
        margins = [max(margin, 0) for margin in (x0, height - bottom, width - x1, top)]
        image: Image = page.render(dpi / 72, crop=margins).to_pil().convert("RGB")
        return image
