"""Labels with no training: each cluster is judged against the document's own body style.

The method is that of Klampfl and Kern: furniture by repetition, captions by their labels, main
text as the dominant style, and headings as short clusters in another style that lead into it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from codex.document import Label
from codex.geometry import enclose
from codex.layout.captions import caption_label
from codex.layout.cues import (
    ABSTRACT,
    AFFILIATION,
    BULLET,
    EQUATION_NUMBER,
    KEYWORDS,
    REFERENCES,
    SECTION_NUMBER,
    SENTENCE_END,
    SENTENCE_GOES_ON,
    title_key,
)
from codex.layout.types import Layout, Line, Style

SAME_SIZE = 0.6  # points
LONGEST_HEADING = 3  # lines
PROSE_LINE = 30  # characters
INDENT = 0.5  # ems
FIRST_LINES = 12  # of a reference list, in which a year is due
YEAR = re.compile(r"(?<![\d.])(?:1[6-9]|20)\d\d(?!\d)")
TEXT = frozenset((Label.PARAGRAPH, Label.LIST_ITEM))


def label_unsupervised(layout: Layout) -> None:
    groups = [
        (frame.page, lines) for frame in layout.frames for lines in _groups(frame.lines, layout)
    ]
    labels = [_by_style(lines, layout) for _, lines in groups]
    printed = Counter((page, line.text) for page, lines in groups for line in lines)
    for i, label in enumerate(labels):
        if label is not Label.HEADING:
            continue
        page, (first, *_) = groups[i]
        if REFERENCES.match(first.text):
            following = [lines for _, lines in groups[i : i + FIRST_LINES]]
            leads_on = printed[page, first.text] == 1 and _heads_entries(following)
        else:
            leads_on = not TEXT.isdisjoint(labels[i + 1 : i + 4])
        if not leads_on:
            labels[i] = Label.FIGURE
    first_page = [lines for page, lines in groups if page == groups[0][0]]
    labels[: len(first_page)] = _front_matter(first_page, labels, layout.body)
    in_references = False
    previous = None
    for (_, lines), label in zip(groups, labels, strict=True):
        if label is Label.HEADING:
            in_references = bool(REFERENCES.match(lines[0].text))
        elif in_references and label is not Label.CAPTION and len(lines[0].text) > PROSE_LINE:
            label = Label.REFERENCE
        _apply(lines, label, previous)
        if label is Label.PARAGRAPH or label is Label.HEADING:
            previous = lines[-1]


def _heads_entries(groups: list[list[Line]]) -> bool:
    """Whether "References" opens a list. In a table, short cells follow the word."""
    below = [line.text for lines in groups for line in lines][1 : FIRST_LINES + 1]
    long = sum(len(text) > PROSE_LINE for text in below)
    return 3 * long >= len(below) and any(map(YEAR.search, below))


def _groups(lines: list[Line], layout: Layout) -> Iterator[list[Line]]:
    """Clusters, split where a heading in its own style is set close above its text."""
    text = (line for line in lines if line.label is not Label.FURNITURE)
    for _, cluster in groupby(text, attrgetter("cluster")):
        group: list[Line] = []
        for line in cluster:
            if group and _restyled(group, line, layout):
                yield group
                group = []
            group.append(line)
        yield group


def _restyled(group: list[Line], line: Line, layout: Layout) -> bool:
    if caption_label(group[0].text):
        return False
    if line.style == group[-1].style:
        # A subheading may stand right under its heading: a wrapped heading would fill its line.
        first = group[0]
        short = len(group) == 1 and first.text.isalpha() and first.box.width < 0.6 * line.box.width
        return short and layout.styles[line.style].bold and line.text[0].isupper()
    if layout.styles[line.style].bold != layout.styles[group[-1].style].bold:
        return True
    return len(group) == 1 and group[0].box.width < 0.9 * line.box.width


def _by_style(lines: list[Line], layout: Layout) -> Label:
    text, style, body = lines[0].text, layout.styles[lines[0].style], layout.body
    if (caption := caption_label(text)) and not SENTENCE_GOES_ON.match(text, caption.end):
        return Label.CAPTION
    letters = sum(map(str.isalpha, text)) / len(text)
    if EQUATION_NUMBER.fullmatch(text) or ("=" in text and letters < 0.5 and len(lines) < 3):
        return Label.EQUATION
    stands_out = style.font != body.font or style.size > body.size + SAME_SIZE or text.isupper()
    opens_well = text[0].isupper() or SECTION_NUMBER.match(text)
    if REFERENCES.match(text) or (
        len(lines) <= LONGEST_HEADING
        and stands_out
        and opens_well
        and letters > 0.5
        and style.size > body.size - 3 * SAME_SIZE
        and not lines[-1].text.endswith((".", ","))
    ):
        return Label.HEADING
    longest = max(len(line.text) for line in lines)
    if abs(style.size - body.size) < SAME_SIZE and (longest > PROSE_LINE or text.endswith(".")):
        return Label.LIST_ITEM if BULLET.match(text) else Label.PARAGRAPH
    return Label.FOOTNOTE if longest > PROSE_LINE else Label.FIGURE


def _front_matter(groups: list[list[Line]], labels: list[Label], body: Style) -> list[Label]:
    """The first page: title, byline and abstract come before the first heading after them."""
    labels = labels[: len(groups)]
    named = [i for i, lines in enumerate(groups) if sum(len(line.text) for line in lines) > 20]
    if not named:
        return labels
    title = max(named, key=lambda i: round(groups[i][0].size))
    if groups[title][0].size < body.size + SAME_SIZE:
        return labels
    rest = range(title + 1, len(groups))
    prose = (i for i in rest if len(groups[i]) > 3 and not AFFILIATION.search(groups[i][0].text))
    abstract = next((i for i in rest if ABSTRACT.match(groups[i][0].text)), None)
    opening = next((i for i in rest if title_key(groups[i][0].text) == "introduction"), len(groups))
    abstract = abstract or next((i for i in prose if i < opening), None)
    # Without an abstract, the front matter ends where the introduction opens.
    front = abstract or (opening if opening < len(groups) else title)
    labels[:front] = [Label.METADATA] * front
    for i in range(title + 1, front):
        if AFFILIATION.search(groups[i][0].text):
            labels[i] = Label.AFFILIATION
        elif i == title + 1 or groups[i][0].style == groups[title + 1][0].style:
            labels[i] = Label.AUTHOR
    labels[title] = Label.TITLE
    if abstract:
        labels[abstract] = Label.ABSTRACT
        if len(groups[abstract]) == 1 and abstract + 1 < len(groups):
            labels[abstract + 1] = Label.ABSTRACT
    for i in rest:
        if KEYWORDS.match(groups[i][0].text):
            labels[i] = Label.KEYWORDS
    return labels


def _apply(lines: list[Line], label: Label, previous: Line | None) -> None:
    left = enclose(line.box for line in lines).x0
    for i, line in enumerate(lines):
        indented = line.box.x0 > left + INDENT * line.size
        line.label, line.opens = label, i == 0
        if label is Label.REFERENCE:
            line.opens = not indented
        elif label is Label.PARAGRAPH and previous:
            ended = previous.label is Label.HEADING or bool(SENTENCE_END.search(previous.text))
            line.opens = ended and (indented or i == 0)
        previous = line
