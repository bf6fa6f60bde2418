"""Glyphs into words, lines and labelled blocks, in reading order."""

from collections import Counter
from dataclasses import replace

from codex.choices import Labeller
from codex.layout.frames import read_frames
from codex.layout.joining import Joiner
from codex.layout.labeller import label_learned, shipped_labeller
from codex.layout.styles import StyleBook
from codex.layout.types import Frame, Layout, Style
from codex.layout.unsupervised import label_unsupervised
from codex.pdf.types import Pdf, no_glyphs

NO_STYLE = Style("", 10.0, bold=False, italic=False, colour=0)


def lay_out(pdf: Pdf, labeller: Labeller = "learned") -> Layout:
    layout = read_layout(pdf)
    del pdf  # its glyphs are half of a long document's memory
    if labeller == "learned":
        label_learned(layout, shipped_labeller())
    else:
        label_unsupervised(layout)
    return layout


def read_layout(pdf: Pdf) -> Layout:
    """Lines in reading order, of which only the repeated furniture has its label yet."""
    book = StyleBook(pdf.fonts)
    frames = read_frames(pdf.pages, book)
    targets = (link.uri for page in pdf.pages for link in page.links)
    joiner = Joiner((line.text for frame in frames for line in frame.lines), targets)
    rest = replace(pdf, pages=[replace(page, glyphs=no_glyphs()) for page in pdf.pages])
    return Layout(rest, frames, book.styles, _body_style(frames, book.styles), joiner)


def _body_style(frames: list[Frame], styles: list[Style]) -> Style:
    """The style of most prose. Late pages count less: they often hold only references."""
    ink: Counter[int] = Counter()
    for position, frame in enumerate(frames):
        weight = 3 if position < 0.7 * len(frames) else 1
        for line in frame.lines:
            ink[line.style] += weight * (len(line.text) if len(line.words) > 4 else 1)
    return styles[ink.most_common(1)[0][0]] if ink else NO_STYLE
