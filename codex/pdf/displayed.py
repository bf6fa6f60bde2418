"""A PDF made plain for other programs to read."""

from contextlib import closing
from io import BytesIO

import pypdfium2

from codex.pdf.pdfium.reader import open_document


def as_displayed(data: bytes, password: str | None = None) -> bytes:
    """Without encryption, and with each page cut to what shows, so that coordinates agree."""
    file = BytesIO()
    with closing(open_document(data, password)) as document:
        for page in document:
            page.set_mediabox(*page.get_bbox())
        document.save(file, flags=pypdfium2.raw.FPDF_REMOVE_SECURITY)
    return file.getvalue()
