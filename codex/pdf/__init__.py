"""Bytes to pages of glyphs. The only package that knows a PDF library."""

from collections.abc import Collection
from typing import Literal

from pypdfium2 import PdfiumError

from codex.pdf.faults import check_whole, damaged
from codex.pdf.pdfium.reader import read
from codex.pdf.render import render_page
from codex.pdf.types import Pdf

__all__ = ["read_pdf", "render_page"]


def read_pdf(
    data: bytes,
    *,
    pages: Collection[int] | None = None,
    password: str | None = None,
    reader: Literal["auto", "pdfium", "pdfminer"] = "auto",
) -> Pdf:
    """Read the pages with these numbers, counted from 1, or all of them."""
    check_whole(data)
    try:
        return read(data, pages, password)
    except PdfiumError as error:
        raise damaged() from error
