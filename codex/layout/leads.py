"""The words that open a paragraph in a style of their own, as a run-in heading does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codex.layout.cues import SECTION_NUMBER, STATEMENT
from codex.layout.types import Layout, Line, Style

LONGEST = 4  # lines
INTERRUPTION = 3  # words in another style that a heading may hold, such as a species' name
WORD = re.compile(r"[^\W\d_][^\s—]*")
REFERRING = re.compile(r"(?:Figs?|Eqs?|Refs?)\.")  # often coloured, as a link
CLOSED = re.compile(r"(?:[^\W\d_]{2}|[)\d⁰-₉¹²³⁺]|\b[A-Z])(?:[.:?]\s+|\.?\s?—\s?|\s–\s)[\d\W]*$")


class Lead(NamedTuple):
    style: Style
    end: int  # in the lines' text, where the first word of the prose starts
    closed: bool  # by a full stop, a colon or a dash


def find_lead(lines: list[Line], layout: Layout) -> Lead | None:
    first = lines[0].text
    start = number.end() if (number := SECTION_NUMBER.match(first)) else 0
    word = WORD.search(first, start)
    opening = layout.styles[lines[0].styles[word.start()]] if word else layout.body
    if (opening.font, opening.colour) == (layout.body.font, layout.body.colour):
        return None
    if REFERRING.match(first) or STATEMENT.match(first):
        return None
    lines = lines[:LONGEST]
    text = layout.text(lines)
    words = ((offset, style) for offset, style in _words(lines, layout) if offset >= start)
    outside: list[int] = []
    for offset, style in words:
        if _alike(style, opening):
            outside.clear()
            continue
        if not outside and CLOSED.search(text, max(offset - 12, 0), offset):
            return Lead(opening, offset, closed=True)
        outside.append(offset)
        if len(outside) > INTERRUPTION:
            break
    return Lead(opening, outside[0], closed=False) if outside else None


def _alike(style: Style, opening: Style) -> bool:
    return (style.font, style.colour) == (opening.font, opening.colour) or (
        style.bold and opening.bold and style.size == opening.size
    )


def _words(lines: list[Line], layout: Layout) -> Iterator[tuple[int, Style]]:
    """Where each word starts in the joined text, and its style."""
    offset = 0
    for line, following in zip(lines, [*lines[1:], lines[-1]], strict=True):
        for word in WORD.finditer(line.text):
            yield offset + word.start(), layout.styles[line.styles[word.start()]]
        offset += len(layout.joiner.ending(line.text, following.text))
