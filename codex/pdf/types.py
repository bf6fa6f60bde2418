"""What a reader gets from a PDF. All boxes are on the page as displayed."""

from dataclasses import dataclass, field, fields
from typing import NamedTuple, Self

import numpy as np

from codex.document import Notice
from codex.geometry import Box, Boxes, Floats, Ints, Mask, no_boxes

SLANTED = 4
"""The `turn` of text that runs along neither edge of the page."""


class Font(NamedTuple):
    name: str
    bold: bool
    italic: bool


@dataclass(frozen=True, slots=True)
class Glyphs:
    """The printed characters of a page as columns, in the order drawn, without spaces."""

    code: Ints  # Unicode code point
    box: Boxes  # as wide as the glyph's advance
    baseline: Floats  # y of the origin; x for text that runs up or down the page
    size: Floats  # in points as printed
    font: Ints  # position in Pdf.fonts
    colour: Ints  # 0xRRGGBB
    turn: Ints  # clockwise quarter turns of the page that bring the glyph upright, or SLANTED
    spaced: Mask  # the PDF has a space character before this glyph

    def __len__(self) -> int:
        return len(self.code)

    def __getitem__(self, rows: Mask | Ints) -> Self:
        taken = np.flatnonzero(rows) if rows.dtype == bool else rows
        return type(self)(*(getattr(self, column.name).take(taken, 0) for column in fields(self)))


def no_glyphs() -> Glyphs:
    ints, floats = np.empty(0, int), np.empty(0)
    return Glyphs(ints, no_boxes(), floats, floats, ints, ints, ints.astype(np.int8), ints > 0)


@dataclass(frozen=True, slots=True)
class Graphics:
    rules: Boxes = field(default_factory=no_boxes)  # level and plumb strokes, thin bars
    shades: Boxes = field(default_factory=no_boxes)  # filled rectangles
    curves: Boxes = field(default_factory=no_boxes)  # every other path
    images: Boxes = field(default_factory=no_boxes)


class Hyperlink(NamedTuple):
    uri: str
    box: Box


class Bookmark(NamedTuple):
    title: str
    level: int  # 1 is the top
    page: int | None


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    width: float
    height: float
    glyphs: Glyphs
    graphics: Graphics = field(default_factory=Graphics)
    links: list[Hyperlink] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Pdf:
    page_count: int
    pages: list[Page]  # those that were asked for
    fonts: list[Font]
    bookmarks: list[Bookmark] = field(default_factory=list)
    info: dict[str, str] = field(default_factory=dict)  # Title, Author, Subject, Keywords ...
    warnings: list[Notice] = field(default_factory=list)
