"""Headings, on lines of their own or run in to their paragraphs."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from codex.article.roles import BACK_TITLES, role_of
from codex.article.units import Unit
from codex.document import BBox
from codex.geometry import enclose
from codex.layout.cues import SECTION_NUMBER
from codex.layout.leads import LONGEST, find_lead
from codex.layout.types import Layout, Line

LONGEST_STATEMENT_TITLE = 45  # characters
RUN_IN_END = re.compile(r"(?<=[^\W\d]{2}|.[)\d])(?:[.:?]\s+|\s?[—–]\s?)")
STOP = re.compile(r"[.:?]\s+|[—–]\s?")
ACRONYMS = re.compile(r"[A-Z]{2,5}(?:[^A-Z]+[A-Z]{2,5})?[^A-Z]*")
CLOSING_MARKS = " .:—–-"


class Look(NamedTuple):
    """What the headings of one level have in common."""

    font: str
    size: float
    colour: int
    bold: bool
    italic: bool
    capitals: bool
    run_in: bool


@dataclass(slots=True, eq=False)
class Heading:
    title: str
    page: int
    bbox: BBox
    looks: list[Look]  # commonest first; a name in italics gives a heading a second one
    depth: float | None  # as the labeller estimates it


def read_heading(unit: Unit, layout: Layout) -> Heading:
    lines = unit.lines
    return _heading(layout.text(lines), unit, lines, layout, run_in=False)


def read_run_in(unit: Unit, layout: Layout) -> tuple[Heading, int] | None:
    """The heading that opens a paragraph, and where the prose starts in the paragraph's text."""
    lines = unit.lines[:LONGEST]
    text = layout.text(lines)
    number, lead = SECTION_NUMBER.match(text), find_lead(lines, layout)
    if lead and (lead.closed or (text[lead.end - 1] == " " and text[lead.end].isupper())):
        end = lead.end
    elif number and (stop := RUN_IN_END.search(text, number.end())):
        end = stop.end()
    else:
        return None
    if lead and lead.closed:  # the prose may open with a number or a bracket
        end = max((stop.end() for stop in STOP.finditer(text, max(end - 12, 0), end)), default=end)
    title = text[:end].rstrip(CLOSING_MARKS)
    return (_heading(title, unit, lines[:1], layout, run_in=True), end) if title else None


def read_statement(unit: Unit, layout: Layout) -> tuple[Heading, int] | None:
    """The run-in heading of a statement such as "Funding: None", however it is labelled."""
    line = unit.blocks[0].lines[0]
    restyled = np.flatnonzero(line.styles != line.styles[0])
    ends = [int(end) for end in restyled[:1]] + [m.start() for m in RUN_IN_END.finditer(line.text)]
    end = min(ends, default=len(line.text))
    title = line.text[:end].rstrip(CLOSING_MARKS)
    if len(title) > LONGEST_STATEMENT_TITLE or role_of(title) not in BACK_TITLES:
        return None
    prose = len(line.text) - len(line.text[end:].lstrip(CLOSING_MARKS))
    return _heading(title, unit, [line], layout, run_in=True), prose


def _heading(title: str, unit: Unit, lines: list[Line], layout: Layout, run_in: bool) -> Heading:
    start = number.end() if (number := SECTION_NUMBER.match(title)) else 0
    characters = zip(
        "".join(line.text for line in lines)[start : len(title)],
        np.concatenate([line.styles for line in lines])[start:].tolist(),
        strict=False,
    )
    ink = Counter(style for character, style in characters if character.isalpha())
    styles = [layout.styles[style] for style, _ in ink.most_common() or [(lines[0].style, 0)]]
    letters = [c for c in title[start:] if c.isalpha()]
    capitals = len(letters) > 3 and sum(map(str.isupper, letters)) > 0.8 * len(letters)
    size = max(style.size for style in styles)  # small capitals have two
    cases = [True, False] if capitals and ACRONYMS.fullmatch(title, start) else [capitals]
    # A run-in heading that happens to fill its line is told by its full stop.
    places = [False, True] if title.endswith(".") else [run_in]
    looks = [
        Look(style.font, size, style.colour, style.bold, style.italic, case, place)
        for case, place, style in product(cases, places, styles)
    ]
    block = unit.blocks[0]
    box = enclose(line.box for line in lines if line in block.lines)
    return Heading(title, unit.page, block.frame.on_page(box), looks, lines[0].depth)
