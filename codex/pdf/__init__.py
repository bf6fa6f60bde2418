"""Bytes to pages of glyphs. The only package that knows a PDF library."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from pypdfium2 import PdfiumError

from codex.choices import Reader
from codex.errors import CodexError
from codex.pdf.faults import check_whole, damaged
from codex.pdf.legibility import make_legible
from codex.pdf.pdfium.reader import read
from codex.pdf.recovery.underscores import read_underscores
from codex.pdf.render import render_page
from codex.pdf.types import Pdf

__all__ = ["read_pdf", "render_page"]


@np.errstate(all="ignore")  # damaged numbers give glyphs no finite place, and those are left out
def read_pdf(
    data: bytes,
    *,
    pages: Collection[int] | None = None,
    password: str | None = None,
    reader: Reader = "auto",
) -> Pdf:
    """Read the pages with these numbers, counted from 1, or all of them."""
    check_whole(data)
    pdf = None
    if reader != "pdfminer":
        try:
            pdf = read(data, pages, password)
        except PdfiumError as error:
            if reader == "pdfium":
                raise damaged() from error
    pdf = pdf or _read_with_pdfminer(data, pages, password)
    return make_legible(replace(pdf, pages=list(map(read_underscores, pdf.pages))), data, password)


def _read_with_pdfminer(data: bytes, pages: Collection[int] | None, password: str | None) -> Pdf:
    from codex.pdf.miner import reader  # it takes long to import

    try:
        return reader.read(data, pages, password)
    except (CodexError, MemoryError):
        raise
    except Exception as error:  # pdfminer meets damage with errors of every kind
        raise damaged() from error
