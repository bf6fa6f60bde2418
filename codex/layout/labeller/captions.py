"""What holds for captions, enforced on the network's labels so that each is whole."""

from itertools import groupby, pairwise
from operator import attrgetter

from codex.document import Label
from codex.layout.captions import caption_label
from codex.layout.cues import SENTENCE_END
from codex.layout.types import Frame, Layout

# In ems.
CAPTION_LEADING = 1.8
WIDEST_GUTTER = 5.0
SMALL_PRINT = {Label.METADATA, Label.FOOTNOTE, Label.CAPTION}
ASTRAY = SMALL_PRINT | {Label.PARAGRAPH, Label.FIGURE}


def mend_captions(layout: Layout) -> None:
    for frame in layout.frames:
        _mark_lone_labels(frame, layout)
        _part_captions(frame)
        _fill_captions(frame)
        _mark_second_columns(frame, layout)


def _mark_lone_labels(frame: Frame, layout: Layout) -> None:
    """Such as "Figure 2" on a line of its own, with its caption in small type under it."""
    for number, line in enumerate(frame.lines):
        if line.opens and (label := caption_label(line.text)) and label.end == len(line.text):
            line.label = Label.CAPTION
            for above, below in pairwise(frame.lines[number:]):
                close = 0 < below.baseline - above.baseline < CAPTION_LEADING * line.size
                flows = below.label in (Label.PARAGRAPH, Label.HEADING)
                prose = flows and layout.styles[below.style] != layout.body
                if not (close and prose):
                    break
                below.label, below.opens = Label.CAPTION, False


def _part_captions(frame: Frame) -> None:
    """A label at the top of a cluster opens a caption, even right after another."""
    for above, line in pairwise(frame.lines):
        if line.label is Label.CAPTION and line.cluster != above.cluster:
            line.opens |= caption_label(line.text) is not None


def _fill_captions(frame: Frame) -> None:
    """Small print that is set together with a caption, in its style, is part of it."""
    for _, group in groupby(frame.lines, attrgetter("cluster", "style")):
        lines = list(group)
        labels = {line.label for line in lines}
        if Label.CAPTION in labels and labels <= SMALL_PRINT and len(labels) > 1:
            for number, line in enumerate(lines):
                line.label = Label.CAPTION
                line.opens &= number == 0 or caption_label(line.text) is not None


def _mark_second_columns(frame: Frame, layout: Layout) -> None:
    """A long caption may go on in the next column, level with its own first line."""
    clusters = [list(lines) for _, lines in groupby(frame.lines, attrgetter("cluster"))]
    for caption in clusters:
        first, last = caption[0], caption[-1]
        if first.label is not Label.CAPTION or len(caption) < 2 or not caption_label(first.text):
            continue
        if last.label is not Label.CAPTION or layout.styles[last.style] == layout.body:
            continue
        for other in clusters:
            top = other[0]
            if (
                top.label in ASTRAY
                and top.style == last.style
                and abs(top.baseline - first.baseline) < 0.3 * first.size
                and 0 < top.box.x0 - first.box.x1 < WIDEST_GUTTER * first.size
                and (len(top.words) > 4 or not SENTENCE_END.search(last.text))
                and not caption_label(top.text)
            ):
                for line in other:
                    line.label, line.opens = Label.CAPTION, False
