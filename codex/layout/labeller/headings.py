"""What holds for the headings of any article, enforced on the network's labels."""

import re
from collections import defaultdict
from itertools import groupby, pairwise
from statistics import fmean

from codex.document import Label
from codex.geometry import x_overlap
from codex.layout.cues import REFERENCES, SECTION_NUMBER, SENTENCE_END, title_key
from codex.layout.leads import LONGEST, find_lead
from codex.layout.types import Frame, Layout, Line, Style

UNFINISHED = re.compile(r"(?i)(?:[-,]|\b(?:of|and|or|in|on|for|to|the|with|from|by|at|an))$")
LOWER_CASE = re.compile(r"[a-z]{2,}(?: |$)")
NEXT_ROW = 1.7  # ems
SHORTEST_CONTENTS = 4  # lines
LIKELY = 0.3  # a look that opens so many headings opens nothing else


def mend_headings(layout: Layout, run_in_chance: dict[Line, float]) -> None:
    for frame in layout.frames:
        _join_broken_headings(frame, layout)
    _drop_unlikely_headings(layout)
    _drop_printed_contents(layout)
    _vote_on_run_ins(layout, run_in_chance)


def _join_broken_headings(frame: Frame, layout: Layout) -> None:
    first = None
    for number, (line, below) in enumerate(pairwise(frame.lines)):
        if line.label is not Label.HEADING:
            continue
        if line.opens or first is None:
            first = number
        if below.label is Label.HEADING and _is_subheading(frame.lines[first], below, layout):
            below.opens = True
        elif below.label is Label.HEADING:
            below.opens &= not _runs_over(frame, number, layout)
        elif below.label is Label.PARAGRAPH and (
            _ends_as_prose(line, below, layout) or _runs_over(frame, number, layout)
        ):
            for part in frame.lines[first : number + 2]:
                part.label, part.opens, part.run_in = Label.PARAGRAPH, False, False
            frame.lines[first].opens = frame.lines[first].run_in = True


def _is_subheading(heading: Line, below: Line, layout: Layout) -> bool:
    if _numbered(heading) and _numbered(below):
        return True
    upper, lower = layout.styles[heading.styles[-1]], layout.styles[below.styles[0]]
    smaller = (
        max(layout.styles[style].size for style in set(below.styles.tolist())) < upper.size - 0.4
    )
    quieter = (
        smaller or upper.colour != lower.colour or heading.text.isupper() > below.text.isupper()
    )
    return quieter and below.text[0].isupper() and not UNFINISHED.search(heading.text)


def _numbered(line: Line) -> bool:
    return bool(SECTION_NUMBER.match(line.text)) and line.text[0].isdecimal()


def _runs_over(frame: Frame, number: int, layout: Layout) -> bool:
    """Whether the words that open the next line are the rest of this one's heading."""
    line, below = frame.lines[number : number + 2]
    above, opening = layout.styles[line.styles[-1]], layout.styles[below.styles[0]]
    if (
        not 0 < below.baseline - line.baseline < NEXT_ROW * line.size
        or (above.size, above.bold, above.colour) != (opening.size, opening.bold, opening.colour)
        or (below.label is Label.PARAGRAPH and opening.font != layout.styles[line.style].font)
        or (below.label is Label.PARAGRAPH and opening.font == layout.body.font)
        or SENTENCE_END.search(line.text)
    ):
        return False
    if UNFINISHED.search(line.text) or below.text.split(" ")[0].islower():
        return True
    column = [
        other for other in frame.lines[number : number + 5] if x_overlap(other.box, line.box) > 0
    ]
    x0, _, x1, _ = frame.words.box[below.words.start]
    full = line.box.x1 + x1 - x0 + line.size > max((o.box.x1 for o in column), default=0)
    return bool(full) and len(line.words) > 3


def _ends_as_prose(line: Line, below: Line, layout: Layout) -> bool:
    """Whether the paragraph under a heading's line has already begun on that line."""
    lead = find_lead([line], layout) if line.styles[-1] == below.style else None
    return lead is not None and lead.closed and line.cluster == below.cluster


def _drop_unlikely_headings(layout: Layout) -> None:
    headings = [line for line in layout.lines() if line.label is Label.HEADING]
    # Some fonts give small capitals as lower case.
    lower = {h.style for h in headings if h.text.islower() and REFERENCES.match(h.text)}
    label = Label.HEADING
    for line in headings:
        if line.opens:  # a heading's later lines go as its first does
            label = _likely_label(line, lower)
        line.label = label


def _likely_label(heading: Line, lower_case_styles: set[int]) -> Label:
    if sum(map(str.isalpha, heading.text)) < 2 and not heading.text[0].isdecimal():
        return Label.FIGURE  # a panel's letter
    if LOWER_CASE.match(heading.text) and heading.style not in lower_case_styles:
        return Label.PARAGRAPH
    return Label.HEADING


def _drop_printed_contents(layout: Layout) -> None:
    """Headings in a row, with no text under them, that come again later only list the others."""
    last = {_key(line): line for line in layout.lines() if line.label is Label.HEADING}
    listed = (Label.HEADING, Label.METADATA, Label.LIST_ITEM)
    flow = [
        line
        for line in layout.lines()
        if line.label is Label.PARAGRAPH or (line.label in listed and _key(line) in last)
    ]
    for is_text, group in groupby(flow, lambda line: line.label is Label.PARAGRAPH):
        run = [] if is_text else list(group)
        repeated = [number for number, line in enumerate(run) if last[_key(line)] is not line]
        if len(repeated) >= max(SHORTEST_CONTENTS, len(run) / 2):
            for line in run[: repeated[-1] + 1]:
                line.label = Label.METADATA


def _key(line: Line) -> str:
    return title_key(line.text)[:20]


def _vote_on_run_ins(layout: Layout, chance: dict[Line, float]) -> None:
    """An article sets all its run-in headings alike, so those that look alike decide together."""
    alike: defaultdict[tuple[Style, bool, bool], list[Line]] = defaultdict(list)
    for frame in layout.frames:
        for number, line in enumerate(frame.lines):
            if line.label is Label.PARAGRAPH and (line.opens or line.styles[0] != line.style):
                lead = find_lead(frame.lines[number : number + LONGEST], layout)
                if lead and (lead.closed or lead.style.bold) and (line.opens or lead.closed):
                    alike[lead.style, lead.closed, _numbered(line)].append(line)
    for lines in alike.values():
        votes = [1 if line.run_in else chance[line] for line in lines if line.opens]
        if len(votes) > 1 and fmean(votes) > LIKELY:
            for line in lines:
                line.opens = line.run_in = line.opens or line.text[0].isupper()
