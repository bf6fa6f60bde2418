"""What holds for running text, enforced on the network's labels so that none of it is lost."""

from collections import Counter
from itertools import groupby, takewhile
from operator import attrgetter

from codex.document import Label
from codex.layout.captions import caption_label
from codex.layout.cues import BULLET
from codex.layout.types import Layout

LONGEST_STRAY_CAPTION = 5  # lines
SHORTEST_ABSTRACT = 4
SHORT_LINE = 3.0  # ems
SAME_SIZE = 0.4  # points
OF_ARTICLES = (Label.ABSTRACT, Label.KEYWORDS, Label.CAPTION, Label.REFERENCE)
ASIDES = (Label.METADATA, Label.AFFILIATION, Label.FIGURE, Label.TABLE_NOTE, Label.EQUATION)


def mend_prose(layout: Layout) -> None:
    _free_prose_from_captions(layout)
    _free_prose_from_abstract(layout)
    _keep_text_of_other_documents(layout)
    _settle_breaks_at_floats(layout)
    _mark_bulleted_items(layout)


def _free_prose_from_captions(layout: Layout) -> None:
    """Small type that goes on from the running text, with no label, is running text."""
    lines = (line for line in layout.lines() if line.label is not Label.FURNITURE)
    before = None
    for label, group in groupby(lines, attrgetter("label")):
        run = list(group)
        if label is Label.CAPTION and before in (Label.HEADING, Label.PARAGRAPH):
            stray = list(takewhile(lambda line: not caption_label(line.text), run))
            for line in stray if len(stray) > LONGEST_STRAY_CAPTION else ():
                line.label = Label.PARAGRAPH
        before = label


def _free_prose_from_abstract(layout: Layout) -> None:
    """An abstract in a size of its own ends where a paragraph in the body's type opens."""
    apart = 0
    ended = False
    for line in layout.lines():
        if line.label is Label.ABSTRACT:
            style = layout.styles[line.style]
            ended |= apart >= SHORTEST_ABSTRACT and line.opens and style == layout.body
            apart = apart + 1 if abs(style.size - layout.body.size) > SAME_SIZE else 0
            if ended and style == layout.body:
                line.label = Label.PARAGRAPH
        elif line.label is not Label.FURNITURE:
            ended = False


def _keep_text_of_other_documents(layout: Layout) -> None:
    """A letter, a slide or a transcript looks like front matter, but is running text."""
    ink: Counter[Label] = Counter()
    for line in layout.lines():
        ink[line.label] += len(line.text)
    if any(ink[label] for label in OF_ARTICLES):
        return
    # What is all that a document says is no running head.
    astray = (Label.FURNITURE,) if ink[Label.FURNITURE] == ink.total() else ASIDES
    if ink[Label.PARAGRAPH] < sum(ink[label] for label in astray):
        for line in layout.lines():
            if line.label in astray:
                line.label = Label.PARAGRAPH


def _settle_breaks_at_floats(layout: Layout) -> None:
    """Past a float or a page's end, the last line of prose tells whether its paragraph is over."""
    prose = [line for line in layout.lines() if line.label in (Label.PARAGRAPH, Label.HEADING)]
    for above, last, line in zip(prose, prose[1:], prose[2:], strict=False):
        whole = above.cluster == last.cluster and last.label is line.label is Label.PARAGRAPH
        if whole and line.cluster != last.cluster and not line.run_in:
            short = last.box.x1 < above.box.x1 - SHORT_LINE * last.size
            if short and last.text.endswith(".") and line.text[0].isupper():
                line.opens = True
            elif not short and last.text[-1].islower() and line.text.split(" ")[0].islower():
                line.opens &= not line.text.split(" ")[0].isalpha()


def _mark_bulleted_items(layout: Layout) -> None:
    bulleted = False
    for line in layout.lines():
        if line.label in (Label.PARAGRAPH, Label.LIST_ITEM):
            bulleted = bool(BULLET.match(line.text)) if line.opens else bulleted
            if bulleted:
                line.label = Label.LIST_ITEM
