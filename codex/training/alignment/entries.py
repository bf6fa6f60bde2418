"""The reference list: which lines it has, and where its entries start."""

import itertools

from codex.corpora.keys import text_key
from codex.layout import cues
from codex.training.alignment.sheet import Row, same_size, set_together, side_by_side
from codex.training.alignment.units import REFERENCE, Unit

NEARBY = 4  # lines
LEAD_WORDS = 5  # a number and given names may come before the first author's family name
LONGEST_RUN = 6  # of unexplained lines that are taken for references because of their neighbours


def drop_strays(rows: list[Row]) -> None:
    """Unplace a lone match with a reference: a journal's name, a table that cites."""
    listed = [bool(row.match and row.match.unit.labels == REFERENCE) for row in rows]
    first = next((i for i in range(len(rows)) if sum(listed[i : i + NEARBY]) >= 3), 0)
    # A heading vouches for the first entry, though footnotes may part it from the second.
    titles = [i for i, row in enumerate(rows) if cues.REFERENCES.match(row.line.text)]
    for position, row in enumerate(rows):
        if any(0 < position - title <= NEARBY for title in titles):
            continue
        company = sum(listed[max(position - NEARBY, 0) : position + NEARBY + 1])
        if listed[position] and sum(listed) > 2 and (company < 2 or position < first - NEARBY):
            row.match, row.options = None, []


def label_entries(rows: list[Row], units: list[Unit]) -> None:
    _fill(rows)
    entries = [unit for unit in units if unit.labels == REFERENCE]
    following = dict(zip([None, *entries], entries, strict=False))
    listed = [row for row in rows if row.labels == REFERENCE]
    current: Unit | None = None
    opened: set[Unit] = set()
    for position, row in enumerate(listed):
        own = _units(row)
        later = _units(listed[position + 1]) if position + 1 < len(listed) else []
        expected = [following[current]] if current in following else []
        options = [unit for unit in expected if unit in own or not own] + (own or later)
        entry = next((u for u in options if u not in opened and _opens_with(row, u.lead)), None)
        if entry and (current not in own or entry in later or _ends(listed[position - 1])):
            row.opens, current = True, entry
            opened.add(entry)
            before = listed[position - 1]
            if position and len(before.key) <= 4 and side_by_side(before, row):
                before.opens, row.opens = True, False
        elif current in own or (not own and any(u in later for u in [current, *expected])):
            row.opens = False
        else:
            row.opens, current = None, own[0] if len(own) == 1 else current
        row.back = True


def _ends(row: Row) -> bool:
    return not row.line.text.endswith((",", "-", " and", "&"))


def _units(row: Row) -> list[Unit]:
    return [match.unit for match in row.options if match.unit.labels == REFERENCE]


def _opens_with(row: Row, lead: str) -> bool:
    words = [text_key(word) for word in row.line.text.replace(".", ". ").replace("]", "] ").split()]
    initials = sum(len(word) <= 1 for word in words[:LEAD_WORDS])
    return row.bare.startswith(lead) or any(
        "".join(words[i:]).startswith(lead) for i in range(min(3 + initials, LEAD_WORDS + 1))
    )


def _fill(rows: list[Row]) -> None:
    """Short lines, and those that the XML words otherwise, belong with the lines around them."""
    for ordered in (rows, rows[::-1]):
        for before, row in itertools.pairwise(ordered):
            if (
                row.free
                and before.labels == REFERENCE
                and (
                    (
                        set_together(before, row)
                        and (before.options or row.options or len(row.key) < 25)
                    )
                    or (_units(row) and same_size(before, row) and len(row.key) > 12)
                )
            ):
                row.labels = REFERENCE
    listed = [position for position, row in enumerate(rows) if row.labels == REFERENCE]
    for start, end in itertools.pairwise(listed):
        between = rows[start + 1 : end]
        if len(between) <= LONGEST_RUN and all(row.free for row in between):
            for row in between:
                if same_size(rows[start], row) or len(row.key) <= 4:
                    row.labels = REFERENCE
