"""The text of a PDF as words, lines and blocks."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from codex.document import BBox, Label
from codex.geometry import Box, Boxes, Ints, enclose, turn_boxes
from codex.layout.joining import Joiner
from codex.pdf.types import Graphics, Pdf


class Style(NamedTuple):
    font: str
    size: float
    bold: bool
    italic: bool
    colour: int


@dataclass(frozen=True, slots=True)
class Words:
    """The words of a frame as columns, line after line and left to right in each."""

    text: list[str]
    box: Boxes
    style: Ints  # position in Layout.styles


@dataclass(slots=True, eq=False)
class Line:
    """Words on one baseline, up to a gutter or a wide gap.

    Raised and lowered digits and signs, and raised letters, are in `text` as Unicode's own
    superscripts and subscripts.
    """

    text: str
    box: Box
    baseline: float
    size: float
    style: int  # the commonest, as a position in Layout.styles
    styles: Ints  # the style of each character of `text`
    words: range  # positions in Frame.words
    drawn: int  # when the PDF draws it, against the other lines of its frame
    cluster: int = 0  # lines that are set together share a number, within their frame
    label: Label = Label.PARAGRAPH
    opens: bool = True  # it starts a new paragraph, heading, caption, reference entry ...
    run_in: bool = False  # a heading opens it, and prose goes on after that
    depth: float | None = None  # of a heading, where the labeller can estimate it
    back: float = 0.0  # the log odds that it is back matter


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """The text of a page that runs in one direction, with the page turned to read it.

    Most pages are one frame; a sideways table or a margin stamp makes another. Every box in
    a frame is in the turned page's coordinates.
    """

    page: int
    turn: int
    width: float
    height: float
    words: Words
    lines: list[Line]  # in reading order
    graphics: Graphics

    def on_page(self, box: Box) -> BBox:
        """The box as results give it: on the page as displayed, to a hundredth of a point."""
        if self.turn:
            box = Box(*turn_boxes(np.array([box]), -self.turn, self.width, self.height)[0].tolist())
        x0, top, x1, bottom = box
        return _hundredths(x0), _hundredths(top), _hundredths(x1), _hundredths(bottom)


def _hundredths(points: float) -> float:
    return round(points * 100) / 100  # round(points, 2) goes by way of decimal text


@dataclass(slots=True, eq=False)
class TextBlock:
    """Consecutive lines with one label: a paragraph or the like, as far as one column holds it."""

    frame: Frame
    lines: list[Line]

    @property
    def label(self) -> Label:
        return self.lines[0].label

    @property
    def opens(self) -> bool:
        """False when it goes on from the last block with its label."""
        return self.lines[0].opens

    @property
    def box(self) -> Box:
        return enclose(line.box for line in self.lines)

    @property
    def bbox(self) -> BBox:
        return self.frame.on_page(self.box)


@dataclass(frozen=True, slots=True)
class Layout:
    pdf: Pdf  # without its glyphs
    frames: list[Frame]
    styles: list[Style]
    body: Style  # the style of running text
    joiner: Joiner = field(repr=False)

    def lines(self) -> Iterator[Line]:
        for frame in self.frames:
            yield from frame.lines

    def text(self, lines: list[Line]) -> str:
        """Lines as running text, with line-end hyphens resolved."""
        return self.joiner.join([line.text for line in lines])
