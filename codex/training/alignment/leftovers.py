"""Lines that the XML does not account for, judged by their wording and their neighbours."""

import itertools
import re
from collections import Counter

from codex.corpora.keys import BOILERPLATE
from codex.document import Label
from codex.layout import cues
from codex.training.alignment.sheet import Row, same_size, set_together, side_by_side
from codex.training.alignment.units import (
    CAPTION,
    DECLARATION,
    EQUATION,
    HEADING,
    METADATA,
    PARAGRAPH,
    PROSE,
    REFERENCE,
    TABLE,
    one_of,
)

ANY = frozenset(Label)
NOT_FRONT = ANY - one_of(Label.TITLE, Label.AUTHOR, Label.ABSTRACT)
LONGEST_HEADING = 50
LONGEST_MARK = 5
APPENDIX = re.compile(r"appendix[a-z\d]?")
IMPRINT = re.compile(
    r"(?:article)?(?:received|accepted|submitted|published|revised)|(?:howto)?cite?(?:this|ation)|copyright"
    r"|doi10|https?(?:dx)?doi|correspond|email|readytosubmit|submityour|publishwith"
)


def mark_printed_headings(rows: list[Row], front_page: int) -> None:
    """Label headings that publishers add in print, such as "References"."""
    headings = [row for row in rows if row.labels == HEADING]
    styles = {row.line.style for row in headings}
    prose_styles = Counter(row.line.style for row in rows if row.labels & (PROSE | REFERENCE))
    for row, after in itertools.pairwise(rows):
        if not row.free or not 4 < len(row.bare or row.key) < LONGEST_HEADING:
            continue
        if APPENDIX.fullmatch(row.key) and after.labels == HEADING and after.back:
            row.labels, row.opens, row.level, row.back = HEADING, True, after.level, True
            after.opens = None
            continue
        stands_out = row.line.style != after.line.style or row.line.text.isupper()
        starts = after.opens is not False and bool(after.labels & (PROSE | HEADING | REFERENCE))
        if (
            cues.REFERENCES.match(row.line.text)
            and any(other.labels == REFERENCE and other.page - row.page in (0, 1) for other in rows)
            and (after.labels & REFERENCE or row.line.style in styles)
        ):
            row.labels, row.opens, row.level, row.back = HEADING, True, 1, True
        elif (
            row.page > front_page
            and stands_out
            and DECLARATION.match(row.bare)
            and (
                starts
                or row.line.style in styles
                or (BOILERPLATE.match(row.bare) and after.free and len(after.key) > 25)
            )
            and not cues.SENTENCE_END.search(row.line.text.rstrip(":"))
        ) or (
            starts
            and row.line.style in styles
            and prose_styles[row.line.style] < 5
            and after.match
            and after.page == row.page > front_page
        ):
            back = True if after.back is None and DECLARATION.match(row.bare) else after.back
            row.labels, row.opens, row.back = HEADING, True, back


def mark_statements(rows: list[Row]) -> None:
    """Label the text under a closing heading, where the XML has it as data or not at all."""
    for before, row in itertools.pairwise(rows):
        if row.free and before.back and before.frame is row.frame:
            if before.labels == HEADING and not cues.REFERENCES.match(before.line.text):
                row.labels, row.opens, row.back = PROSE | METADATA, True, True
            elif before.labels == PROSE | METADATA and set_together(before, row):
                row.labels, row.back = before.labels, True


def mark_by_neighbours(rows: list[Row]) -> None:
    """A number or bullet goes with the line beside it; a line inside a passage goes with it."""
    for row, after in itertools.pairwise(rows):
        if row.free and len(row.key) <= LONGEST_MARK and after.labels and side_by_side(row, after):
            row.labels, row.opens, row.level, row.back = (
                after.labels,
                after.opens,
                after.level,
                after.back,
            )
            after.opens = None if after.opens is None else False
    known = [position for position, row in enumerate(rows) if row.labels]
    for start, end in itertools.pairwise(known):
        before, after, between = rows[start], rows[end], rows[start + 1 : end]
        if (
            before.match
            and after.match
            and before.match.unit is after.match.unit
            and before.labels == after.labels
        ):
            column = (
                before.frame is after.frame
                and 0
                <= after.line.baseline - before.line.baseline
                < (len(between) + 1) * 2.6 * before.line.size
            )
            if column and before.labels != TABLE and len(between) < 8:
                for row in between:
                    row.labels, row.opens, row.back = before.labels, False, before.back
    for ordered in (rows, rows[::-1]):
        for before, row in itertools.pairwise(ordered):
            if row.free and before.match and set_together(before, row):
                _inherit(row, before, ordered is rows)


def _inherit(row: Row, neighbour: Row, follows: bool) -> None:
    """Sure when the neighbour's unit has text left on that side, and else a guess among few."""
    assert neighbour.match
    unit, start, end, head, _ = neighbour.match
    left = unit.end - end if follows else start - head - unit.start
    if neighbour.labels == HEADING and left <= 0:
        return
    if left > 0 or (len(row.key) < 12 and neighbour.labels & (PROSE | CAPTION) and follows):
        row.labels, row.back = neighbour.labels, neighbour.back
        row.opens = False if follows else None
    elif neighbour.labels & PROSE and row.line.style == neighbour.line.style:
        row.labels, row.back = PROSE | EQUATION | METADATA, neighbour.back


def mark_rest(rows: list[Row], front_page: int) -> None:
    """Front matter that the XML lacks is metadata; of anything else little is known."""
    body = next(
        (
            i
            for i, row in enumerate(rows)
            if row.match and row.labels <= PROSE | HEADING and row.back is False
        ),
        0,
    )
    listed = max((i for i, row in enumerate(rows) if row.labels == REFERENCE), default=len(rows))
    last_placed = max((i for i, row in enumerate(rows) if row.match), default=len(rows))
    for position, row in enumerate(rows):
        if row.labels:
            continue
        echoes = frozenset(
            label for match in row.options if len(row.key) > 20 for label in match.unit.labels
        )
        before = rows[position - 1]
        if row.page < front_page:
            row.labels = METADATA
        elif row.page == front_page or position < body:
            row.labels = METADATA | _front_doubts(row, before, echoes)
        elif (
            IMPRINT.match(row.key)
            or "©" in row.line.text
            or (before.labels == METADATA and set_together(before, row))
        ):
            row.labels = (
                METADATA | one_of(Label.FURNITURE)
                if "©" in row.line.text or "doi" in row.key
                else METADATA
            )
        elif position > listed:
            goes_on = before.labels & REFERENCE and same_size(before, row)
            row.labels = NOT_FRONT - EQUATION - (frozenset() if goes_on else REFERENCE)
            row.back = True if position > last_placed else None
        else:
            row.labels = NOT_FRONT


def _front_doubts(row: Row, before: Row, echoes: frozenset[Label]) -> frozenset[Label]:
    doubts = echoes & one_of(Label.AFFILIATION, Label.ABSTRACT)
    if cues.AFFILIATION.search(row.line.text) or len(row.key) <= 2:
        doubts |= one_of(Label.AFFILIATION, Label.AUTHOR)
    if set_together(before, row) or "@" in row.line.text:
        doubts |= before.labels & one_of(Label.AFFILIATION, Label.AUTHOR, Label.KEYWORDS) | (
            before.labels & PARAGRAPH
        )
    return doubts
