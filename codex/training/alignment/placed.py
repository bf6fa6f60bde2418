"""The labels of lines whose place in the XML is known."""

import re
from collections.abc import Container

from rapidfuzz import fuzz

from codex.corpora.keys import text_key
from codex.document import Label
from codex.layout import cues
from codex.training.alignment.search import Stream
from codex.training.alignment.sheet import Match, Row
from codex.training.alignment.units import (
    DECLARATION,
    EQUATION,
    HEADING,
    METADATA,
    PARAGRAPH,
    PROSE,
    REFERENCE,
    Unit,
    one_of,
)

AT_START = 4  # characters into a unit at which its first line may be found to start
WELL_INTO = 15
FOOTNOTE = one_of(Label.FOOTNOTE)
RUN_IN_TITLE = re.compile(r"[^.:]{4,60}[.:]")


def label_placed(rows: list[Row], stream: Stream, front_page: int) -> None:
    placed = [(row, row.match) for row in rows if row.match]
    body = [row for row, match in placed if match.unit.back is False and match.unit.labels <= PROSE]
    prose = [row for row, match in placed if match.unit.labels <= PROSE and not match.unit.origin]
    last_page = prose[-1].page if prose else front_page
    after_body = set(rows[rows.index(body[-1]) :]) if body else set()
    begun: dict[Unit, list[Row]] = {}
    for row, match in sorted(placed, key=lambda pair: pair[1].start):
        unit, title = _unit_and_run_in(row, stream, begun)
        row.labels, row.back = unit.labels, unit.back
        row.opens = False if unit in begun else _opens(row, match, unit, stream)
        row.level = unit.level if unit.labels == HEADING else None
        if title:
            _label_run_in([*begun.setdefault(title, []), row], title)
        at_end = row in after_body and row.page > front_page
        if unit.origin in ("front", "fn", "footnote"):
            _label_note(row, unit, at_end, row.page > last_page, front_page)
        elif unit.lead and unit.labels == PARAGRAPH and not title:
            _label_lead(row, unit)
        # A cover sheet, or a closing statement that is printed among the front matter.
        early = unit.back and not unit.origin and unit.labels != REFERENCE and row not in after_body
        if row.page < front_page or (early and row.page == front_page):
            row.labels, row.run_in, row.level, row.back = METADATA, 0, None, False
        begun.setdefault(unit, []).append(row)


def _opens(row: Row, match: Match, unit: Unit, stream: Stream) -> bool | None:
    """Whether the first line found of a unit is the first that is printed."""
    before = stream.units[stream.units.index(unit) - 1]
    # A sentence goes on after a formula, though the XML may start a paragraph there.
    if before.labels == EQUATION and unit.labels <= PROSE and row.line.text[:1].islower():
        return False
    into = match.start - match.head - unit.start
    return unit.opens if into <= AT_START else False if into > WELL_INTO else None


def _label_run_in(lines: list[Row], title: Unit) -> None:
    """The paragraph opens with its heading's first line, even if the heading fills that line."""
    for row in lines:
        row.labels, row.opens, row.level = PARAGRAPH, False, None
    first = lines[0]
    first.opens, first.level = True, title.level
    first.run_in = len(first.line.text) if len(lines) > 1 else _length(first, title.key)


def _unit_and_run_in(row: Row, stream: Stream, begun: Container[Unit]) -> tuple[Unit, Unit | None]:
    """The unit of a line, and the heading that opens the line if prose follows it there."""
    assert row.match
    unit, start, end, head, _ = row.match
    position = stream.position(unit.start)
    if unit.labels == HEADING:
        following = stream.units[position + 1 : position + 2]
        spills = len(row.bare) > min(end, unit.end) - max(start, unit.start) + 2
        if following and following[0].labels <= PROSE and spills and end > unit.end + 2:
            return following[0], unit
    elif position and unit.labels <= PROSE and unit not in begun:
        title = stream.units[position - 1]
        if title.labels == HEADING and title.key in (row.key, row.bare):
            return title, None
        printed = row.key[: head + unit.start - start] if head + unit.start > start else ""
        if (
            title.labels == HEADING
            and len(printed) >= min(3, len(title.key))
            and fuzz.partial_ratio(title.key, printed) >= 80
        ):
            return unit, title
    return unit, None


def _length(row: Row, title: str) -> int:
    """How many characters of the line print the title, or its end, with closing punctuation."""
    found = fuzz.partial_ratio_alignment(title[-12:], row.key[: len(title) + 12])
    wanted, text = found.dest_end if found else len(title), row.line.text
    end = next(
        (i for i in range(wanted, len(text)) if len(text_key(text[:i])) >= wanted), len(text)
    )
    return len(text) - len(text[end:].lstrip(".:)?—–-"))


def _label_lead(row: Row, unit: Unit) -> None:
    """Publishers often file a small heading as the bold start of a paragraph."""
    if unit.lead in (row.key, row.bare) and len(unit.lead) > 3:
        row.labels = HEADING if unit.back and DECLARATION.match(unit.lead) else HEADING | PARAGRAPH
    elif row.opens and unit.back and DECLARATION.match(unit.lead) and unit.lead in row.key:
        row.run_in = _length(row, unit.lead)
    elif row.opens is False and row.match and row.match.start == unit.start + len(unit.lead):
        row.opens = None


def _label_note(row: Row, unit: Unit, at_end: bool, past_end: bool, front_page: int) -> None:
    """A note is what its place makes it: small print, a footnote or a closing statement."""
    if unit.origin == "footnote":
        row.labels = FOOTNOTE | PROSE if past_end else FOOTNOTE
    elif not at_end:
        row.labels = METADATA if row.page <= front_page + 1 else METADATA | FOOTNOTE
    elif row.labels != HEADING and not row.run_in:
        title = RUN_IN_TITLE.match(row.line.text) if row.opens else None
        declares = DECLARATION.match(unit.lead or unit.key[:60]) is not None
        if unit.origin == "front" and unit.labels == METADATA and not declares:
            row.back = None
            return
        row.labels, row.back = PARAGRAPH if declares else PARAGRAPH | METADATA, True
        if row.opens and len(row.key) < 45 and row.key in (unit.lead, unit.key) and declares:
            row.labels = PARAGRAPH | HEADING if cues.SENTENCE_END.search(row.line.text) else HEADING
        elif unit.lead:
            _label_lead(row, unit)
        elif title and DECLARATION.match(text_key(title[0])) and title[0].endswith(":"):
            row.run_in = title.end()
        return
    if not row.labels & (HEADING | PARAGRAPH):
        row.run_in, row.level, row.back = 0, None, None
